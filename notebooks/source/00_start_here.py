# %% [markdown] tags=["slide"]
# # 0. Start here
#
# A test sorts patients into **low-risk** and **high-risk**. A study follows both groups and reports how many of each are alive after five years.
#
# **Can you quote those two numbers to your own patients?**
#
# This course builds up to that question. On the way you learn to draw a survival curve by hand, to read one, and to tell when one misleads. Later lessons add the rest of a first course, from Cox regression to judging a risk model.

# %% [markdown]
# You need percentages and a rough idea of a confidence interval. You do not need Python: everything essential is reading, moving controls and typing numbers. This page takes 10 minutes. If you have been here before, go to [your progress](#Your-progress).

# %% [markdown] tags=["jupyter"]
# ## How these pages work
#
# This page is a **notebook**. Its figures and questions come alive a few seconds after it opens. If they stay as still pictures, press **▶ Make this page live** in the toolbar above. On GitHub they are always still, and the answers are folded beneath them.
#
# If a double click turns some text into raw symbols, press **Shift + Enter** to turn it back. If a figure stops answering, choose **Kernel ▸ Restart Kernel**. The **kernel** is the Python program behind the page, and restarting it loses none of your answers.
#
# The grey boxes in later lessons are **cells** of code, and are optional. To try them, choose **Run ▸ Run All Cells**. Then change one, and press **Shift + Enter** to run it again.

# %% [markdown] tags=["site"]
# ## How these pages work
#
# The figures and questions work in your browser, with nothing to install. On your first visit they may take a few seconds to get ready. The grey boxes in later lessons show code, and are optional.

# %%
import course_lib as cl

# %% [markdown] tags=["slide"]
# ## Predict
#
# A study tried the test on 800 very ill patients, of whom 28% lived five years. In the low-risk group, 36% did.

# %% [raw] tags=["predict", "with"]
# 0a: You use the test in a hospital where 70% of all patients live five years. It is as good there as in the study at spotting who will die, and who will live. What share of your low-risk patients live five years?
# + About 77% | A risk group's survival depends on where its patients come from, as well as on the test. Lesson 7 shows how to work it out.
# - About 36%, as in the study | This is the natural guess, since the test is the same. But the test only sorts the patients that it is given, and yours do better to begin with.
# - About 70%, like everyone else there | That would hold for a useless test. This one does put more of the survivors in the low-risk group.

# %% [markdown]
# ## Explore: one test, many hospitals
#
# Drag the figure's slider, or click its handle and use the arrow keys. The sentence under a figure always says what it now shows.
#
# 1. Move the slider to 70%, and check your prediction.
# 2. Compare the *high-risk* group there with the *low-risk* group at 28%.

# %% tags=["slide"]
cl.explore.puzzle()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 70%, some 61 of 100 high-risk patients survive. At 28%, only 36 of 100 low-risk patients do. The same label, from the same test, means something quite different in the two places.
#
# That is the puzzle. Lesson 7 solves it, and lessons 9 and 10 show when you can correct for it and when the correction does harm.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The map
#
# | Part | Lessons |
# | --- | --- |
# | **One curve** | [1. Time to an event](01_time_to_an_event.ipynb) · [2. Kaplan-Meier by hand](02_kaplan_meier_by_hand.ipynb) · [3. Reading a curve](03_reading_a_curve.ipynb) · [4. The big assumption](04_the_big_assumption.ipynb) |
# | **Two curves** | [5. Comparing two curves](05_comparing_two_curves.ipynb) · [6. The confusion matrix at T₀](06_confusion_matrix.ipynb) · [7. Prevalence](07_prevalence.ipynb) |
# | **Real studies** | [8. Censoring at T₀](08_censoring_at_t0.ipynb) · [9. When to adjust](09_when_to_adjust.ipynb) · [10. Two real validations](10_two_real_validations.ipynb) · [11. Your own data](11_your_own_data.ipynb) |
# | **Models** | [12. Hazards and Cox regression](12_hazards_and_cox.ipynb) · [13. When hazards are not proportional](13_non_proportional_hazards.ipynb) |
# | **Traps** | [14. Competing risks](14_competing_risks.ipynb) · [15. Immortal time](15_immortal_time.ipynb) |
# | **Judging** | [16. Is the prediction right?](16_calibration.ipynb) · [17. Revision](17_revision.ipynb) |

# %% [markdown]
# Most lessons take 30 to 45 minutes. Each asks you to predict, lets you explore, works an example, gives you a turn, and ends with questions. Do commit to each prediction: a wrong guess that you then correct is what sticks.
#
# At its end, a lesson links to its exercises. They mark your answers and tell you which mistake you made. New terms link to [the glossary](../docs/glossary.md).

# %% [markdown] tags=["slide"]
# ## Choose a route
#
# | If you have | Take |
# | --- | --- |
# | One hour | The predictions and figures of lessons 2, 6, 7 and 9 |
# | One day | Lessons 1, 2, 3, 6, 7 and 9, with their exercises |
# | Papers to read | Lessons 1 to 5, 12 to 15, and the figures of lesson 17 |
# | A study to analyse | Lessons 1 to 12 and 16 |
# | A term | Every lesson in order, with its exercises |
#
# Do not stop at lesson 7. It gives you a correction, and lesson 9 shows when that correction does harm.

# %% [markdown]
# ## Your progress
#
# Every answer is kept as you give it. This is the place to come back to: it shows what you have done, the mistakes that you repeat, and where to go on.

# %%
cl.explore.progress()

# %% [markdown] tags=["jupyter"]
# ## Keep your work
#
# **On your own computer** there is nothing to save, unless you change the code. Then press **Ctrl + S** (**⌘ S** on a Mac). Starting the course again never overwrites a notebook that you have changed.
#
# **On Binder,** a free service that runs notebooks for you, everything is erased when you leave or sit idle for about ten minutes. Press **Download my record** before you stop, and load that file here next time. Public Binder is no place for real patients' data.

# %% [markdown] tags=["site"]
# ## Keep your work
#
# Your answers are kept in this browser, on this device. They are lost if you clear its data, or close a private window. Press **Download my record** to keep a copy, and load that file here on any other device.

# %% [markdown]
# ### Sources
#
# The course starts from two texts: J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009, and D. Krstajic, "Why comparing survival curves between two prognostic subgroups may be misleading", arXiv:1611.01480. The lessons call them *the lecture* and *the paper*. The study above is the paper's simulated example.
#
# **Next:** [1. Time to an event](01_time_to_an_event.ipynb).

# %% tags=["pins"]
there, here = (cl.subgroup_survival(318 / 575, 143 / 225, rate) for rate in (225 / 800, 0.7))
PINS = [
    ("28%", 225 / 800),
    ("36%", there.low_risk),
    ("36", 100 * there.low_risk),
    ("77%", here.low_risk),
    ("61", 100 * here.high_risk),
]
GIVEN = "800 70% 100 30 45"
