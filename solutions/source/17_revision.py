# %% [markdown]
# # Revision

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 17.1 Surgery or tablets
#
# The three figures on this page are invented. One of them has no flaw. Answer each task before you tick **Redraw it**.

# %%
cl.explore.journal_figure("F")

# %% [markdown]
# What is wrong with Figure F's claim?
#
# - **a.** Nothing. The hazard ratio is near 1, and p is large.
# - **b.** Surgery harms early and helps later, and one ratio averages the two away.
# - **c.** The wait for surgery is immortal time.
# - **d.** Fitter patients were chosen for surgery.

# %% tags=["answer"]
answer = "b"
check("17.1", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# mistakes.a = "one_ratio_for_all_time"
# replies.a = "Compare the curves at six months, and again at six years."
# replies.b = "The curves cross, so the hazards are not proportional."
# replies.c = "When were the groups fixed? Immortal time would also make surgery's curve start flat."
# replies.d = "Read the caption again. How did patients get their treatment?"
# hints = ["Look at the curves before the numbers.", "Which arm would you choose for the best chance of living one year? Six years?"]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** Surgery's curve falls faster at first, and more slowly later. A single hazard ratio hides both effects (lesson 13). Report each arm's survival at early and late times, and the restricted means. The trial was randomised, which rules out c and d.

# %% [markdown]
# ## 17.2 A drug that halves deaths

# %%
cl.explore.journal_figure("G")

# %% [markdown]
# What should worry you most about Figure G?
#
# - **a.** Too few are at risk in the tail.
# - **b.** Nothing. The trial was randomised, and Kaplan-Meier allows for censoring.
# - **c.** Many were censored on the drug and none on placebo, for a reason that may be tied to their health.
# - **d.** The axis makes a small gap look large.

# %% tags=["answer"]
answer = "c"
check("17.2", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "Read the numbers at risk at year 5. Are they a handful?"
# replies.b = "Kaplan-Meier allows for one kind of censoring. Read the rows under the curves."
# replies.c = "If patients stop their tablets as they grow ill, their deaths go unseen."
# replies.d = "Read the axis. Where does it start?"
# hints = ["Compare the two rows of censored patients.", "Why might a patient stop taking their tablets?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** Kaplan-Meier assumes that those who leave are like those who stay (lesson 4). Patients who stop their tablets may be the sickest. Randomising makes the arms alike at the start, and censoring can undo that. The figure alone cannot prove the bias. Ask for everyone to be followed, whether or not they took their tablets.

# %% [markdown]
# ## 17.3 One more trial

# %%
cl.explore.journal_figure("H")

# %% [markdown]
# Which criticism of Figure H's claim holds?
#
# - **a.** So many were censored that the curves must be biased.
# - **b.** Three-year survival rests on too few patients.
# - **c.** The hazard ratio shows that the claimed gap is too small.
# - **d.** None of these.

# %% tags=["answer"]
answer = "d"
check("17.3", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "It matters why patients were censored, and when. Was anyone censored before year 3?"
# replies.b = "Read the numbers at risk at year 3."
# replies.c = "A hazard ratio compares rates. It is not a gap in survival."
# mistakes.c = "hazard_ratio_as_risk_ratio"
# replies.d = "The trial is randomised, nobody was lost, and the claim is made where the data are thick."
# hints = ["Go through the lesson's six questions.", "Does the closing date of a trial say anything about a patient's future?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** Everyone was followed for at least three years, and hundreds were still at risk then. Later censoring came only from the trial's closing date. The claim gives each arm's survival, and goes no further than the data.

# %% [markdown]
# ## 17.4 From a ratio to your patients
#
# Round Figure H's hazard ratio to 0.7. Suppose that it is steady, and holds for your patients too. They are sicker: without the drug, only 30% of them live three years.
#
# Find their three-year survival on the drug. Of 100 who take it, how many more are alive at three years?

# %% tags=["answer"]
answer = {"survival on the drug": "0.43", "more alive per 100": "13"}
check("17.4", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"survival on the drug" = 0.43051162, "more alive per 100" = [13, 13.051162]}
# forms = {"more alive per 100" = "people"}
# wrong.hazard_ratio_as_risk_ratio = {"survival on the drug" = 0.51, "more alive per 100" = 21}
# wrong.power_on_risk = {"survival on the drug" = 0.22094, "more alive per 100" = [-8, -7.906]}
# hints = ["Find the rule on the formula sheet, under “Comparing groups”.", "Raise the untreated survival to a power."]

# %% [markdown] tags=["solution"]
# **Solution.** 0.3 to the power 0.7 is 0.43. So 43 of 100 are alive where 30 would have been, which is 13 more. Taking 0.7 of the *risk* would promise 21 more.

# %% [markdown]
# ## 17.5 Mend Figure E
#
# In the lesson's Figure E, five-year survival was 29% with a high marker and 66% with a low one. The sample's own survival, M, was 49%. The whole cohort's, P, was 90.6%.
#
# Adjust each group's survival to the whole cohort.

# %% tags=["answer"]
answer = {"low marker": "0.95", "high marker": "0.80"}
check("17.5", answer)

# %% [raw] tags=["key"]
# kind = "shifted"
# groups = {"low marker" = 0.66, "high marker" = 0.29}
# sample_survival = 0.49
# population_survival = 0.906
# hints = ["Turn P, M and each group's survival into odds.", "Multiply each group's odds by odds(P)/odds(M), and turn them back."]

# %% [markdown] tags=["solution"]
# **Solution.** Odds(P) is 0.906/0.094 = 9.64, and odds(M) is 0.49/0.51 = 0.961. Their ratio is 10.0, which undoes keeping a tenth of the survivors. The high-marker odds go from 0.29/0.71 = 0.408 to 4.10, which is survival of 0.80. The low-marker odds go from 1.94 to 19.5, which is 0.95.

# %% [markdown]
# ## 17.6 Mend a figure like D
#
# Of 200 very old patients with a new hip, 10 had a second operation in year 1. In year 2, 90 died. In year 3, 20 had a second operation. Nobody was lost, and nothing else happened.
#
# Find the share who had a second operation by year 3. Then find what 1 − Kaplan-Meier claims, with the deaths censored.

# %% tags=["answer"]
answer = {"cumulative incidence": "0.15", "1 − Kaplan-Meier": "0.24"}
check("17.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"cumulative incidence" = 0.15, "1 − Kaplan-Meier" = 0.24}
# wrong.competing_as_censored = {"cumulative incidence" = 0.24}
# wrong.competing_as_event = {"cumulative incidence" = 0.6}
# wrong.survival_for_risk = {"1 − Kaplan-Meier" = 0.76}
# wrong.censored_kept_at_risk = {"1 − Kaplan-Meier" = 0.15}
# hints = ["Nobody was lost, so the first answer is a plain share.", "For Kaplan-Meier, how many are at risk at the start of year 3?"]

# %% [markdown] tags=["solution"]
# **Solution.** Thirty of the 200 had a second operation, which is 0.15. Kaplan-Meier is 190/200 × 80/100 = 0.76, so it claims 0.24. That is 48 operations. The extra 18 are a fifth of the 90 who had died (lesson 14).

# %% [markdown]
# ## 17.7 Appraise an abstract
#
# "We followed 120 patients from the diagnosis of a brain tumour. The 35 who went on to a second operation lived longer (hazard ratio 0.45, p = 0.002), so the operation more than halves the risk of dying. Patients who moved to a hospice were censored. At eight years, 30% of the re-operated patients were alive (2 at risk)."
#
# Find four faults.

# %% tags=["answer"]
answer = """
The wait for the second operation is immortal time. Moving to a hospice is informative censoring. The eight-year
figure rests on two patients. Surgeons chose the fitter patients. A hazard ratio is not a risk ratio.
"""
check("17.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["The time from diagnosis to the second operation is immortal (lesson 15).", "Patients who move to a hospice are near death, so censoring them is informative (lesson 4).", "The eight-year figure rests on two patients, and has no interval (lesson 3).", "Surgeons choose fitter patients, so the comparison is confounded (lesson 12).", "A hazard ratio compares rates. It does not halve the risk of dying (lesson 5)."]
# hints = ["Go through the lesson's six questions, one at a time.", "There are five faults to choose from. One is in the words after “so”."]

# %% [markdown] tags=["solution"]
# **Solution.** The groups are defined by the future, so the wait for the second operation is immortal. Censoring at a move to a hospice removes patients just before they die. Two patients cannot support the eight-year figure. Treatment was not randomised, and fitter patients get second operations. And a hazard ratio is not a risk ratio.

# %% [markdown]
# ## More practice
#
# The menu has every kind of problem in the course. For a mixed set with no hints, go back to [the lesson's mock exam](../notebooks/17_revision.ipynb).

# %%
cl.explore.practice()
