import os

# No test, and no notebook that a test runs, may write a progress record. Those that test the record say where it goes.
os.environ["SURVIVAL_COURSE_PROGRESS"] = "off"
