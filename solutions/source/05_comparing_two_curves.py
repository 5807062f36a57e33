# %% [markdown]
# # Comparing two curves

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 5.1 Share out the events
#
# At one event time in a trial, 12 control patients and 8 treated patients are at risk. Three patients die.
#
# If treatment made no difference, the deaths would fall to the arms in proportion to their numbers at risk. How many would you expect in the treated arm? It need not be a whole number.

# %% tags=["answer"]
answer = "1.2"
check("5.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {expected = 1.2}
# forms = {expected = "number"}
# labels = {expected = "Expected deaths"}
# wrong.expected_split_evenly = {expected = 1.5}
# wrong.groups_swapped = {expected = 1.8}
# hints = ["What share of everyone at risk is in the treated arm?", "Give the treated arm that share of the three deaths."]

# %% [markdown] tags=["solution"]
# **Solution.** The treated arm holds 8 of the 20 at risk, so it expects 3 × 8/20 = 1.2 deaths. The control arm expects the other 1.8. The log-rank test does this at every event time.

# %% [markdown]
# ## 5.2 Add them up
#
# A small trial gives these months to death.
#
# - Control: **2, 4, 5+, 7**
# - Treated: **3+, 7, 9, 12+, 14+**
#
# At each event time, share out the deaths as in task 5.1. Then add up. How many deaths are expected in the treated arm, to two decimals?

# %% tags=["answer"]
answer = "3.73"
check("5.2", answer)

# %% [raw] tags=["key"]
# kind = "expected_events"
# series = ["2 4 5+ 7", "3+ 7 9 12+ 14+"]
# hints = ["Make a row for each time with a death in either arm. There are four.", "In each row write the treated at risk, everyone at risk, and the deaths in both arms together.", "At month 7 there are two deaths to share out. At month 9, who is left?"]

# %% [markdown] tags=["solution"]
# **Solution.** There are four event times.
#
# | Month | Treated at risk | All at risk | Deaths | Expected in the treated arm |
# | --- | --- | --- | --- | --- |
# | 2 | 5 | 9 | 1 | 5/9 = 0.556 |
# | 4 | 4 | 7 | 1 | 4/7 = 0.571 |
# | 7 | 4 | 5 | 2 | 2 × 4/5 = 1.6 |
# | 9 | 3 | 3 | 1 | 3/3 = 1 |
#
# The total is 5/9 + 4/7 + 1.6 + 1 = 3.73. Only 2 treated patients died, which is fewer than expected.

# %% [markdown]
# ## 5.3 The test statistic
#
# In a larger trial, the treated arm has 18 deaths where 27 were expected. The variance of the difference is 13.5.
#
# The log-rank statistic is (observed − expected)² divided by the variance. Find it. A value above 3.84 means p < 0.05.

# %% tags=["answer"]
answer = "6"
check("5.3", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {statistic = 6}
# forms = {statistic = "number"}
# wrong.expected_for_variance = {statistic = 3}
# hints = ["Take the difference first, then square it.", "Squaring removes the sign, so the statistic cannot be negative."]

# %% [markdown] tags=["solution"]
# **Solution.** The difference is −9, and its square is 81. The statistic is 81/13.5 = 6, so p is below 0.05. A gap this large would be unusual if the arms had the same curve. The statistic does not say how much the treatment helps.

# %% [markdown]
# ## 5.4 Two p-values
#
# Trial A has 60 patients, and finds a hazard ratio of 0.55 with p = 0.11. Trial B tests another drug in 12,000 patients, and finds 0.93 with p = 0.004. Which statement is sound?
#
# - **a.** Drug B has the larger effect, since its p-value is smaller.
# - **b.** Drug A has been shown not to work.
# - **c.** Drug B very probably has a small effect. Drug A may have a large one, or none.
# - **d.** There is an 11% chance that drug A does nothing.

# %% tags=["answer"]
answer = "c"
check("5.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "A p-value depends on the number of events as well as on the effect. Which number measures the effect?"
# replies.b = "A small trial can miss a large effect. Weak evidence for an effect is not evidence against it."
# replies.c = "The hazard ratio gives the size, and the p-value the strength of the evidence."
# replies.d = "The p-value assumes that the drug does nothing, and asks how unusual the data would then be. It is not the chance of that assumption."
# hints = ["Keep two questions apart: how big is the effect, and how sure are we?", "Imagine each hazard ratio's confidence interval."]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** Trial B is large enough to detect a 7% fall in the hazard. Trial A estimates a 45% fall, but its interval is wide enough to include no effect. Report the estimate with its interval, and both facts are plain.

# %% [markdown]
# ## 5.5 A hazard ratio from rates
#
# A **hazard** is the rate of events among those still at risk. If it is constant, it is the number of events divided by the total follow-up.
#
# | Arm | Patients | Deaths | Total follow-up |
# | --- | --- | --- | --- |
# | Control | 200 | 40 | 500 patient-years |
# | Treated | 200 | 30 | 600 patient-years |
#
# Find the hazard ratio, with control as the reference.

# %% tags=["answer"]
answer = "0.625"
check("5.5", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"hazard ratio" = 0.625}
# forms = {"hazard ratio" = "number"}
# wrong.groups_swapped = {"hazard ratio" = 1.6}
# wrong.hazard_ratio_as_risk_ratio = {"hazard ratio" = 0.75}
# hints = ["Find each arm's deaths per patient-year.", "The reference group goes below the line."]

# %% [markdown] tags=["solution"]
# **Solution.** The hazards are 30/600 = 0.05 and 40/500 = 0.08 a year. Their ratio is 0.05/0.08 = 0.625. Comparing the shares who died would give 0.75, and would ignore that the treated patients were at risk for longer.

# %% [markdown]
# ## 5.6 Half the hazard is not half the risk
#
# A drug has a hazard ratio of 0.5 at all times. Then the treated arm's survival is the control arm's raised to the power 0.5, which is its square root.
#
# Five-year survival under control is 36%. Find five-year survival under treatment. Then find the **risk ratio**: the treated arm's risk of dying within five years, divided by the control arm's.

# %% tags=["answer"]
answer = {
    "treated survival": "0.6",
    "risk ratio": "0.625",
}
check("5.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"treated survival" = 0.6, "risk ratio" = 0.625}
# forms = {"risk ratio" = "number"}
# wrong.hazard_ratio_as_risk_ratio = {"treated survival" = [0.68, 0.6], "risk ratio" = 0.5}
# wrong.groups_swapped = {"risk ratio" = 1.6}
# wrong.risk_for_survival = {"treated survival" = [0.4, 0.6], "risk ratio" = [1.6666667, 0.625]}
# hints = ["Write 36% as a decimal before you take the root.", "Each arm's risk is 1 minus its survival."]

# %% [markdown] tags=["solution"]
# **Solution.** Treated survival is 0.6, since 0.6 × 0.6 = 0.36. The risks are 0.40 and 0.64, and 0.40/0.64 = 0.625. Halving the hazard cuts the five-year risk by less than half, because those who are spared early stay at risk. The longer the follow-up, the nearer the risk ratio comes to 1.

# %% [markdown]
# ## 5.7 Curves that cross
#
# A large trial compares surgery with medicine. Surgery causes some early deaths, but its survivors do better, and the curves cross at year 2. The hazard ratio is 1.0 and the log-rank p is 0.9. What should the report say?
#
# - **a.** Survival in each arm at stated early and late times, beside the curves.
# - **b.** That the treatments are equivalent.
# - **c.** That a larger trial is needed to make the log-rank test significant.
# - **d.** The hazard ratio alone, since it uses all the data.

# %% tags=["answer"]
answer = "a"
check("5.7", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "The effect changes with time, so no one number can describe it."
# replies.b = "Would a patient who must live through the next six months see them as equivalent?"
# replies.c = "The test adds early excess deaths to a late shortfall. More patients would not stop those cancelling."
# replies.d = "One ratio averages over the whole of follow-up. What is it averaging here?"
# hints = ["What is the sign of observed minus expected for surgery early on? And later?", "A single hazard ratio assumes that the ratio is the same at all times."]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** Surgery has more deaths than expected early on and fewer later, and the two cancel in the sum. The treatments differ a great deal, and the choice depends on how a patient weighs the near future against the far.

# %% [markdown]
# ## 5.8 Arms and subgroups
#
# Two figures look alike, each with two well-separated curves. One shows the arms of a randomised trial. The other shows patients whom a test called low-risk and high-risk. What does each figure let you conclude, and what can go wrong in the second that cannot in the first?

# %% tags=["answer"]
answer = """
Chance chose the trial's arms, so their gap is the effect of treatment.
The test's groups are predictions. Their gap shows that the test sorts
patients, not that the label causes anything. A patient cannot be in the
wrong arm, but can be given a prediction that turns out wrong.
"""
check("5.8", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Randomising makes the arms alike apart from treatment, so the gap is an effect.", "Predicted groups differ from the start, so the gap shows sorting and no effect.", "A patient cannot be in the wrong arm, but can be given the wrong prediction."]
# hints = ["Who or what decided each patient's group?", "Could you say of one patient, afterwards, that they were put in the wrong group?"]

# %% [markdown] tags=["solution"]
# **Solution.** An arm is something done to a patient. A risk group is a claim about their future, and the future can prove it false. Lesson 6 counts those false claims.

# %% [markdown]
# ## 5.9 Read a trial's figure
#
# Each arm of this trial has ten patients. Nobody is censored before month 20, so every height is a multiple of 10%.

# %%
first, second = "1 3 3 5 7 9 9 11 17 20+", "3 7 11 11 15 19 20+ 20+ 20+ 20+"
groups = ["Control"] * 10 + ["Treated"] * 10
cl.explore.curves(
    cl.Cohort.parse(f"{first} {second}", unit="months").with_(group=groups, reference="Control"),
    end=20,
    arms=True,
    alt="At month 13, the treated arm's curve stands at 60% and the control arm's at 20%.",
)

# %% [markdown]
# Read both curves at month 13. Find each arm's **risk** of the event by then, and the risk ratio, treated over control.

# %% tags=["answer"]
answer = {
    "control": "0.8",
    "treated": "0.4",
    "risk ratio": "0.5",
}
check("5.9", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {control = 0.8, treated = 0.4, "risk ratio" = 0.5}
# forms = {"risk ratio" = "number"}
# labels = {control = "Risk on control", treated = "Risk on treatment", "risk ratio" = "Risk ratio"}
# wrong.survival_for_risk = {control = 0.2, treated = 0.6, "risk ratio" = 3}
# wrong.groups_swapped = {control = [0.4, 0.8], treated = [0.8, 0.4], "risk ratio" = 2}
# hints = ["The height of a curve is survival. The risk is the rest.", "The control arm goes below the line."]

# %% [markdown] tags=["solution"]
# **Solution.** The curves stand at 20% and 60%, so the risks are 0.8 on control and 0.4 on treatment. The risk ratio is 0.4/0.8 = 0.5. Say the difference too: four fewer events in every ten patients. With bands this wide, neither figure is at all sure.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("log_rank")

# %%
cl.explore.practice("risk_ratio")
