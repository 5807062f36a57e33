# %% [markdown] tags=["slide"]
# # 5. Comparing two curves
#
# A trial gives half its patients a new treatment, and the other half the usual care. The report shows two curves and one line of numbers:
#
# **hazard ratio 0.88, p < 0.001**
#
# **Is this a treatment that changes lives?**

# %% [markdown]
# By the end you can work a log-rank test by hand, and say what a hazard ratio and a p-value do and do not tell you. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Two numbers for two curves
#
# The [**hazard**](../docs/glossary.md#hazard) is the rate of events among those still at risk: say, 20 deaths a year for every 100 patients alive.
#
# The [**hazard ratio**](../docs/glossary.md#hazard-ratio) is one group's hazard divided by the other's. At 1 the groups are alike. At 0.5, treated patients die at half the rate of the **control** group, who get the usual care.
#
# The [**log-rank test**](../docs/glossary.md#log-rank-test) gives a [**p-value**](../docs/glossary.md#p-value): if the two true curves were the same, how often would chance alone produce a difference at least this large? A small p is evidence that they differ.

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 5a: Trial A reports p < 0.001 and trial B reports p = 0.37. Which treatment has the larger effect?
# + It could be either | A tiny effect in a huge trial gives a small p. A large effect in a small trial often does not.
# - A's | A has the stronger evidence of some effect. That may be because it had far more patients.
# - B's | A larger p is no sign of a larger effect, nor of no effect. It says only that chance could explain the result.

# %% [markdown]
# ## Explore: effect and size
#
# The two groups of a trial are its **arms**. You set the true hazard ratio, and the figure shows what one simulated trial finds.
#
# 1. Leave the true ratio at 0.60 and cut the trial to 50 patients. What happens to p, and to the interval?
# 2. Set the true ratio to 0.90, with 20,000 patients. How far apart are the curves?
# 3. Go back to 200 patients and set the true ratio to 1.00. Are the curves identical?

# %% tags=["slide"]
cl.explore.two_arms()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The strong treatment in the small trial gives p = 0.37, with an interval from 0.27 to 1.62. That is trial B: it cannot rule out great benefit or real harm.
#
# The weak treatment in the huge trial is trial A, and the report at the top of this page. It takes five-year survival from 39% to 44%. Whether that is worth having depends on its costs and side effects. The p-value cannot say.
#
# With no effect at all, the curves still differ by chance.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The log-rank test by hand
#
# Ten patients, in months. Control: **1, 2, 4+, 5, 9**. Treatment: **3, 6+, 7, 10+, 12+**.
#
# Suppose the treatment does nothing. Then each death is equally likely to be anyone at risk.
#
# - At month 1, five of the ten at risk are on treatment. That arm **expects** 5/10 of the death. It **observes** none.
# - At month 2, five of the nine at risk are on treatment. It expects 5/9 and observes none.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# Control: **1, 2, 4+, 5, 9**. Treatment: **3, 6+, 7, 10+, 12+**. Do the next two deaths. "Expects" and "observes" are about the treatment arm.

# %% tags=["answer", "with"]
answer = {
    "all 3": "8",
    "treated 3": "5",
    "expected 3": "5/8",
    "observed 3": "1",
    "all 5": "6",
    "treated 5": "4",
    "expected 5": "4/6",
    "observed 5": "0",
}
check("5.t1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"all 3" = 8, "treated 3" = 5, "expected 3" = 0.625, "observed 3" = 1, "all 5" = 6, "treated 5" = 4, "expected 5" = 0.66666667, "observed 5" = 0}
# forms = {"all 3" = "people", "treated 3" = "people", "observed 3" = "people", "all 5" = "people", "treated 5" = "people", "observed 5" = "people"}
# labels = {"all 3" = "all at risk at month 3", "treated 3" = "the treated at risk at month 3", "expected 3" = "the expected at month 3", "observed 3" = "the observed at month 3", "all 5" = "all at risk at month 5", "treated 5" = "the treated at risk at month 5", "expected 5" = "the expected at month 5", "observed 5" = "the observed at month 5"}
# layout = """
# | Month | All at risk | Treated at risk | Expects | Observes |
# | --- | --- | --- | --- | --- |
# | 1 | 10 | 5 | 5/10 | 0 |
# | 2 | 9 | 5 | 5/9 | 0 |
# | 3 | {all 3} | {treated 3} | {expected 3} | {observed 3} |
# | 5 | {all 5} | {treated 5} | {expected 5} | {observed 5} |
# """
# wrong.expected_split_evenly = {"expected 3" = 0.5, "expected 5" = 0.5}
# wrong.censored_kept_at_risk = {"all 5" = 7, "expected 5" = 0.57142857}
# wrong.event_not_at_risk = {"all 3" = 7, "treated 3" = 4, "expected 3" = 0.57142857, "all 5" = 5, "expected 5" = 0.8}
# wrong.groups_swapped = {"treated 3" = [3, 5], "expected 3" = 0.375, "observed 3" = [0, 1], "treated 5" = [2, 4], "expected 5" = 0.33333333, "observed 5" = [1, 0]}
# hints = ["At risk means followed for that long or longer. The patient who dies counts too.", "The arm expects its share of those at risk. It observes 1 if the death was its own, and otherwise 0."]

# %% [markdown] tags=["solution"]
# **Solution.** At month 3, five of the eight at risk are on treatment. That arm expects 5/8, and the death is its own. By month 5 that patient and 4+ have gone. The arm expects 4/6, and observes none.

# %% [markdown]
# ## Explore: observed and expected
#
# 1. Step on to your two rows. Why does the number at risk on control fall by two between months 2 and 5?
# 2. Go to the last death, and compare the totals.

# %% tags=["slide"]
cl.explore.log_rank_steps()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The control arm loses the death at month 2 and the censored patient 4+.
#
# In all, the treatment arm has 2 deaths where 3.76 were expected.
#
# </details>

# %% [markdown] tags=["slide"]
# ### From the totals to a p-value
#
# Is the shortfall more than chance? Compare its square with the **variance**, which measures how much chance alone would move it. Each death adds (share on treatment) × (share on control) to the variance, and here the six add up to 1.36.
#
# $$\frac{(\text{observed} - \text{expected})^2}{\text{variance}} = \frac{(2 - 3.76)^2}{1.36} = 2.28$$
#
# This is the log-rank **statistic**. If the arms are alike, it passes 3.84 about one time in twenty, which is p = 0.05. Ours gives **p = 0.13**.

# %% [markdown]
# Software turns the statistic into p with a standard table, called chi-squared, which is only a rough guide with so few deaths. Tied deaths need a small correction to the variance, which the library makes.
#
# The hazard ratio comes from the same table. Suppose that each treated patient were only half as likely as a control to be the one who dies. That arm would then expect fewer deaths. A [**Cox model**](../docs/glossary.md#cox-regression) searches for the ratio at which it would expect just the 2 that it had. Here that is 0.29, with a 95% interval of 0.05 to 1.60. You will do that search by hand in [lesson 12](12_hazards_and_cox.ipynb), which also compares three or more groups.

# %% [markdown] tags=["slide"]
# ## A hazard ratio is not a risk ratio
#
# The [**risk**](../docs/glossary.md#risk) is the share who have had the event by a given time. Take a steady hazard ratio of 0.5:
#
# | Risk on control | Risk on treatment | Risk ratio | Deaths avoided per 100 |
# | --- | --- | --- | --- |
# | 10% | 5.1% | 0.51 | 5 |
# | 60% | 36.8% | 0.61 | 23 |
# | 99% | 90.0% | 0.91 | 9 |
#
# One hazard ratio can mean a small gain or a large one. Ask for the survival of each arm at a time that matters.

# %% [markdown]
# The rule behind the table is: treated survival = control survival raised to the power of the hazard ratio. It holds when the ratio is the same at all times, which is called [**proportional hazards**](../docs/glossary.md#proportional-hazards). Often it is not. An operation may kill early and protect later.

# %% [markdown]
# ## Explore: when curves cross
#
# This treatment halves the hazard from the second year on. You choose what it does in the first.
#
# 1. Raise the first year's ratio until the curves cross. Then stop at 2.50 and read the hazard ratio and p.
# 2. At that setting, which arm would you choose for the best chance of living one year? Six years?

# %% tags=["slide"]
cl.explore.crossing()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The hazard ratio is 1.01 and p = 0.86, which reads like "no difference". Yet the arms differ a great deal: control is better for living one year, and treatment for living six. Early harm and late benefit cancel in both numbers. Always look at the curves. What to report when they cross is the subject of [lesson 13](13_non_proportional_hazards.ipynb).
#
# </details>

# %% [markdown] tags=["slide"]
# ## The same picture, another meaning

# %% tags=["with"]
cl.explore.curves(cl.datasets.paper_example(), end=6)

# %% [markdown] tags=["slide"]
# ### Sorted, not treated
#
# This looks like a trial, and papers report it like one: a hazard ratio, high-risk over low-risk, of 1.55 (95% interval 1.34 to 1.78), p < 0.001. But nobody was given anything. These 800 simulated patients were *sorted* by a test that predicts their risk.
#
# A patient in a trial's treatment arm cannot be in the wrong arm. A patient called low-risk who dies next month has, in a plain sense, been called wrongly. The next lesson starts there.

# %% [markdown]
# Both kinds of group are fixed at the origin. Groups defined by something that happens later, such as getting a transplant, are a trap of their own: see [lesson 15](15_immortal_time.ipynb).

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

time = np.array([1, 2, 4, 5, 9, 3, 6, 7, 10, 12])
event = np.array([1, 1, 0, 1, 1, 1, 0, 1, 0, 0])
treated = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])

# At each death (none are tied), the share of those at risk who are on treatment.
share = np.array([treated[time >= t].mean() for t in time[event == 1]])
observed, expected = np.sum(event * treated), share.sum()
variance = np.sum(share * (1 - share))
print(f"statistic {(observed - expected) ** 2 / variance:.2f}")

# %% [markdown]
# In the library, `reference` names the control group. It goes on the bottom of the hazard ratio.

# %% tags=["slide"]
arm = np.where(treated, "Treatment", "Control")
trial = cl.Cohort(time, event, group=arm, reference="Control")
cl.log_rank(trial)

# %% tags=["with"]
cl.hazard_ratio(trial)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 5b: A treatment has a steady hazard ratio of 0.5 for death. What does that mean?
# + At any time, treated patients still alive die at half the rate | It compares rates among those still at risk.
# - Half as many treated patients will have died by five years | That is a risk ratio. It is nearer 1 than the hazard ratio, the more so as deaths mount. | hazard_ratio_as_risk_ratio
# - Half of the treated patients are cured | A lower rate may only delay the deaths.

# %% [raw] tags=["quiz", "slide"]
# 5c: At one death, 30 patients on treatment and 10 on control are at risk. The trial began with 50 in each arm. How much of that death does the treatment arm expect?
# + 30/40 | Its share of those at risk at that moment.
# - 50/100 | That was its share at the start. Use the numbers at risk now. | expected_from_start
# - 1/30 | That is one death over the arm's own size. The death is shared out between the two arms.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. The log-rank test adds up observed minus expected events. Its p-value measures evidence, not the size of an effect.
# 2. A hazard ratio compares rates, not risks, and it can hide curves that cross.
# 3. Report the curves, and each group's survival at a time that matters.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give a statistic of 2.28 and a hazard ratio of 0.29.
#
# In Python:
#
# ```python
# import pandas as pd
# from lifelines import CoxPHFitter
# from lifelines.statistics import multivariate_logrank_test
#
# data = pd.DataFrame({"time": time, "event": event, "treated": treated})
# print(multivariate_logrank_test(time, treated, event).test_statistic)
# print(CoxPHFitter().fit(data, "time", "event").hazard_ratios_["treated"])
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- c(1, 2, 4, 5, 9, 3, 6, 7, 10, 12)
# event <- c(1, 1, 0, 1, 1, 1, 0, 1, 0, 0)
# treated <- rep(0:1, each = 5)
# survdiff(Surv(time, event) ~ treated)$chisq
# exp(coef(coxph(Surv(time, event) ~ treated)))
# ```
#
# ### Sources
#
# The last figure is the kind shown as Fig 1 in D. Krstajic, arXiv:1611.01480, drawn here from our reconstruction of that paper's simulated patients. The log-rank test is Mantel's (1966). The trials are invented.
#
# **Next:** [the exercises](../exercises/05_comparing_two_curves.ipynb), then [6. The confusion matrix at T₀](06_confusion_matrix.ipynb).

# %% tags=["pins"]
from statistics import NormalDist

paper = cl.datasets.paper_example()
test, small, large = cl.log_rank(trial), cl.hazard_ratio(trial), cl.hazard_ratio(paper)
risks = np.array([0.1, 0.6, 0.99])
halved = 1 - (1 - risks) ** 0.5
assert cl.log_rank(paper).p_value < 0.001
PINS = [
    *zip(
        ["3.76", "1.36", "2.28", "0.13"], [test.expected[1], test.variance, test.statistic, test.p_value], strict=True
    ),
    *zip(["0.29", "0.05", "1.60"], [small.estimate, small.lower, small.upper], strict=True),
    *zip(["1.55", "1.34", "1.78"], [large.estimate, large.lower, large.upper], strict=True),
    *zip(["5/10", "5/9", "5/8", "4/6"], np.array(share)[[0, 1, 4, 2]], strict=True),
    *zip(["5.1%", "36.8%", "90.0%"], halved, strict=True),
    *zip(["0.51", "0.61", "0.91"], halved / risks, strict=True),
    *zip(["5", "23", "9"], 100 * (risks - halved), strict=True),
    ("3.84", NormalDist().inv_cdf(0.975) ** 2),
]
SAYS = [
    ("0.88 0.001 39% 44%", cl.explore.two_arms, {"effect": 0.9, "n": 20000}),
    ("0.37 0.27 1.62", cl.explore.two_arms, {"effect": 0.6, "n": 50}),
    ("1.01 0.86", cl.explore.crossing, {"early": 2.5}),
]
GIVEN = "45 20 100 0.5 0.60 50 0.90 20,000 200 1.00 10% 60% 99% 2.50 800 30 30/40 50/100 1/30"
PEERS = "2.28 0.29"
