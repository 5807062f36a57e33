# %% [markdown]
# # Immortal time

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 15.1 Spot it
#
# Four studies each compare two groups. Which one has immortal time?
#
# - **a.** Survival from birth, in actors who won a prize and actors who never did.
# - **b.** Survival from a stroke, in those who were already taking aspirin and those who were not.
# - **c.** Survival from randomisation, in those allotted to surgery and those allotted to tablets. Some died before their operation, and stayed in the surgery arm.
# - **d.** Survival from the first anniversary of a heart attack, in those who had stopped smoking by then and those who had not.

# %% tags=["answer"]
answer = "a"
check("15.1", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "No winner can have died before winning."
# replies.b = "The groups may differ in many ways. But both are known on the day of the stroke."
# replies.c = "Those who died waiting stayed in their arm, so the wait was not immortal."
# replies.d = "The clock starts at the anniversary, and the groups are known by then. This is a landmark analysis."
# hints = ["For each study, find the day on which the clock starts.", "Could you have said, on that day, who was in each group?"]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** At birth, nobody knows who will win. An actor who wins at 70 is credited with 70 years in which they could not have died. In the other three studies, the groups are fixed when the clock starts.

# %% [markdown]
# ## 15.2 Mend a paper's table
#
# An invented paper follows patients from a diagnosis of diabetes. It reports a rate ratio for death of 0.60 in favour of a drug.
#
# | Group | Deaths | Person-years from diagnosis |
# | --- | --- | --- |
# | Ever took the drug | 60 | 4,000 |
# | Never took it | 100 | 4,000 |
#
# A footnote says that 1,200 of the first row's person-years came before the first prescription. Find the person-years untreated and treated, and the right rate ratio, treated over untreated. Keep three decimals in each rate.

# %% tags=["answer"]
answer = {"years untreated": "5200", "years treated": "2800", "rate ratio": "1.11"}
check("15.2", answer)

# %% [raw] tags=["key"]
# kind = "rate_ratio"
# deaths = [100, 60]
# never = 4000
# waiting = 1200
# treated = 2800
# unit = "years"
# hints = ["Was anyone on the drug during those 1,200 years?", "Years move from one row to the other. No deaths move, because nobody in the first row died before a prescription."]

# %% [markdown] tags=["solution"]
# **Solution.** The 1,200 years move to the untreated, who then have 5,200. The treated keep 2,800. The ratio is 60/2,800 divided by 100/5,200, which is 1.11. The benefit has gone, though these plain rates still assume a constant hazard. Merely deleting the 1,200 years would give 0.86, and still flatter the drug.

# %% [markdown]
# ## 15.3 Late entry
#
# A registry follows six patients, and the event is death. Months count from diagnosis, and four of them joined later. A plus marks a patient who was alive when last seen.
#
# | Patient | A | B | C | D | E | F |
# | --- | --- | --- | --- | --- | --- | --- |
# | Joined at month | 0 | 0 | 1 | 3 | 4 | 7 |
# | Last month | 3 | 8+ | 6 | 10 | 12+ | 15+ |
#
# At each death, find the number at risk and the Kaplan-Meier estimate.

# %% tags=["answer"]
answer = {"N(3)": "3", "Ŝ(3)": "0.67", "N(6)": "4", "Ŝ(6)": "0.50", "N(10)": "3", "Ŝ(10)": "0.33"}
check("15.3", answer)

# %% [raw] tags=["key"]
# kind = "late_entry"
# series = "3 8+ 6 10 12+ 15+"
# entries = [0, 0, 1, 3, 4, 7]
# hints = ["A patient is at risk at t if they joined before t, and were followed to t or longer.", "D joined at month 3 itself. Is that before month 3?"]

# %% [markdown] tags=["solution"]
# **Solution.** At month 3, A, B and C are at risk, so Ŝ is 2/3. At month 6 it is B, C, D and E, so Ŝ is 2/3 × 3/4 = 0.50. At month 10 it is D, E and F, so Ŝ is 0.50 × 2/3 = 0.33.
#
# Counting all six from diagnosis would give 0.83, 0.67 and 0.44. That credits the late joiners with months that they had to survive to get in.

# %% [markdown]
# ## 15.4 Changing group
#
# Eight patients were put on a waiting list for a new liver.
#
# | Patient | Transplant at month | Last month (+ is alive) |
# | --- | --- | --- |
# | A | never | 2 |
# | B | 1 | 4 |
# | C | never | 5 |
# | D | never | 9 |
# | E | 3 | 12 |
# | F | 7 | 13+ |
# | G | 4 | 15+ |
# | H | 10 | 18+ |
#
# How many are at risk in each group when C dies, and when D dies?

# %% tags=["answer"]
answer = {"untreated at 5": "4", "treated at 5": "2", "untreated at 9": "2", "treated at 9": "3"}
check("15.4", answer)

# %% [raw] tags=["key"]
# kind = "changing_groups"
# series = "2 4 5 9 12 13+ 15+ 18+"
# starts = ["never", 1, "never", "never", 3, 7, 4, 10]
# times = [5, 9]
# layout = """
# | Death | At risk, untreated | At risk, treated |
# | --- | --- | --- |
# | C, month 5 | {untreated at 5} | {treated at 5} |
# | D, month 9 | {untreated at 9} | {treated at 9} |
# """
# hints = ["First cross out everyone whose follow-up ended before that month.", "Of the rest, who already has a new liver?"]

# %% [markdown] tags=["solution"]
# **Solution.** At month 5, C, D, F and H are untreated, and E and G are treated. By month 9, C has died and F has changed group. That leaves D and H untreated, and E, F and G treated.

# %% [markdown]
# ## 15.5 A landmark
#
# | Patient | A | B | C | D | E | F | G | H |
# | --- | --- | --- | --- | --- | --- | --- | --- | --- |
# | Transplant at month | never | 1 | never | never | 3 | 7 | 4 | 10 |
# | Last month | 2 | 4 | 5 | 9 | 12 | 13+ | 15+ | 18+ |
#
# Take the same eight patients, and set a landmark at month 6. How many are left out, and how many are in each group?

# %% tags=["answer"]
answer = {"left out": "3", "treated": "2", "not yet treated": "3"}
check("15.5", answer)

# %% [raw] tags=["key"]
# kind = "landmark_groups"
# series = "2 4 5 9 12 13+ 15+ 18+"
# starts = ["never", 1, "never", "never", 3, 7, 4, 10]
# landmark = 6
# hints = ["Who is still being followed after month 6?", "Group them by what you would have known at month 6."]

# %% [markdown] tags=["solution"]
# **Solution.** A, B and C have died, and are left out. E and G are treated. D, F and H are not yet treated, and stay in that group although F and H get a liver later.
#
# B died three months after a transplant, and this analysis never sees it. A landmark says nothing about early harm.

# %% [markdown]
# ## 15.6 Read a landmark curve
#
# These are the Stanford patients, grouped by whether they had a new heart by day 30. Time counts from that landmark.

# %%
cl.explore.reported_landmark()

# %% [markdown]
# Which statement does the figure support?
#
# - **a.** Of patients just accepted for a transplant, about 40% live another 400 days.
# - **b.** Of patients alive at day 30, about 40% live another 400 days, whichever group they were in then.
# - **c.** Patients who never get a transplant do about as well as those who do.
# - **d.** A transplant has been shown to have no effect.

# %% tags=["answer"]
answer = "b"
check("15.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "Add up the numbers at risk at the start. Are all 103 patients there?"
# mistakes.a = "gone_before_landmark"
# replies.b = "A landmark curve is about those who reach the landmark."
# replies.c = "The groups were fixed at day 30. What happened later to many who had no transplant then?"
# replies.d = "Look at the width of the bands. What sizes of effect do they leave open?"
# hints = ["Who had to be left out to draw this figure?", "The label “No transplant” describes one day only."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** The figure has only the 79 patients who were still followed after day 30. For all 103, survival is lower. Of the 46 with no transplant by then, 30 had one later, so this is not a comparison with "never". And the bands are wide enough to hide a large benefit or harm.

# %% [markdown]
# ## 15.7 Write to the authors
#
# A manuscript says: "Patients who attended all 12 weekly sessions of cardiac rehabilitation had half the death rate of the others, counted from the day they left hospital. Everyone should attend all 12."
#
# In three or four sentences, say what is wrong, and what you would ask for.

# %% tags=["answer"]
answer = """
To attend all the sessions a patient had to live 12 weeks, so that time is immortal. I would ask for a landmark at
week 12, or for attendance as a time-dependent covariate. Even then, those well enough to attend may be healthier.
"""
check("15.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Nobody who attended all the sessions can have died in the first 12 weeks. That time is immortal.", "Every early death falls among the others, so even useless sessions would look good.", "Ask for a landmark at week 12, or let patients change group when they finish the course.", "Confounding remains: patients who are well enough to attend may live longer anyway."]
# hints = ["In which group is a patient who died in week 3?", "If the timing is mended, could anything else still explain a gap?"]

# %% [markdown] tags=["solution"]
# **Solution.** The groups are defined by the future: a patient must live 12 weeks to attend every session. So all the early deaths fall among the others. The authors should compare from a landmark at week 12, or treat finishing the course as a time-dependent covariate. A gap that remains may still be confounding, since frail patients miss sessions. A randomised trial would settle it.

# %% [markdown]
# ## More practice
#
# Each new problem has patients who waited for their treatment. The menu also has problems on late entry.

# %%
cl.explore.practice("immortal_time")
