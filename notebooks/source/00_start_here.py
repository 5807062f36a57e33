# %% [markdown] tags=["slide"]
# # 0. Start here
#
# A test sorts patients into **low-risk** and **high-risk**. A study follows both groups and reports how many of each are alive after five years.
#
# **Can you quote those two numbers to your own patients?**
#
# This course builds up to that question. On the way you learn to draw a survival curve by hand, to read one, and to tell when one misleads.

# %% [markdown]
# You need percentages and a rough idea of a confidence interval. You do not need Python: everything essential is reading, moving controls and typing numbers. This page takes 10 minutes.
#
# ## Make the page live
#
# This page is a **notebook**: a column of **cells**, some of text and some of code. The grey box below is a code cell. Click in it and press **Shift + Enter** to run it. It loads the course's library and prints nothing.

# %%
import course_lib as cl

# %% [markdown]
# Now choose **Run ▸ Run All Cells** from the menu at the top. Do that whenever you open a lesson, then scroll back to the top. Until then, the figures are still pictures with no controls.
#
# If a figure stops answering, or says "model not found", choose **Kernel ▸ Restart Kernel and Run All Cells**. The **kernel** is the Python program behind the page. Restarting it does not change anything that you have typed.
#
# If you are reading this as a web page, there is nothing to run. Each figure is a still picture, most with a second one folded beneath, and each answer opens with a click.

# %% [markdown] tags=["slide"]
# ## Predict
#
# A study tried the test on 800 very ill patients, of whom 28% lived five years. In the low-risk group, 36% did.

# %% [raw] tags=["predict", "with"]
# 0a: You use the test in a hospital where 70% of all patients live five years. It flags the same share of those who will die, and clears the same share of those who will live. How many of your low-risk patients live five years?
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
# | **Real studies** | [8. Censoring at T₀](08_censoring_at_t0.ipynb) · [9. When to adjust](09_when_to_adjust.ipynb) · [10. Two real validations](10_two_real_validations.ipynb) |
# | **Your study** | [11. Your own data](11_your_own_data.ipynb) |

# %% [markdown]
# Each lesson takes 30 to 45 minutes. It asks you to predict, lets you explore, works an example, and ends with questions. Do commit to each prediction: a wrong guess that you then correct is what sticks. The sections called "In code" are optional.
#
# Lessons 1 to 10 each link to exercises, which mark your answers and tell you which mistake you made. Solutions are in the folder beside them.
#
# | If you have | Take |
# | --- | --- |
# | One hour | The predictions, figures and worked examples of lessons 2, 6 and 7 |
# | One day | Lessons 1, 2, 3, 6 and 7, which stand without the others, with their exercises |
# | A term | Every lesson in order with its exercises, ending on your own data |

# %% [markdown] tags=["slide"]
# ## Keep your work
#
# **On your own computer,** press **Ctrl + S** (**⌘ S** on a Mac). Starting the course again never overwrites a notebook that you have changed.
#
# **On Binder,** a free service that runs notebooks in your browser, everything is erased when you leave or sit idle for about ten minutes. Choose **File ▸ Download** before you stop. Next time, drag that file into the file list on the left.
#
# Public Binder is no place for real patients' data.

# %% [markdown]
# What you type in a code cell is saved. The position of a slider and your choice in a question are not.
#
# ### Sources
#
# The course follows two texts: J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009, and D. Krstajic, "Why comparing survival curves between two prognostic subgroups may be misleading", arXiv:1611.01480. The lessons call them *the lecture* and *the paper*. The study above is the paper's simulated example.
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
