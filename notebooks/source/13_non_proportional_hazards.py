# %% [markdown] tags=["slide"]
# # 13. When hazards are not proportional
#
# A trial randomised 137 US veterans with advanced lung cancer to the standard chemotherapy or a new one, the *test* treatment.
#
# Median survival was about twice as long on standard treatment. Yet the hazard ratio, test over standard, was **1.02**, and the log-rank test gave p = 0.93.
#
# **A patient asks which treatment gives him longer, and by how much. What do you say?**

# %% [markdown]
# By the end you can check whether one hazard ratio fits a study, and work out a summary that holds when it does not. You need lesson 12. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## One ratio for all time?
#
# A Cox model assumes [**proportional hazards**](../docs/glossary.md#proportional-hazards): the hazard ratio is the same on every day of follow-up.
#
# Start with a plainer contrast than treatment. Each man had a **Karnofsky score** for how well he managed daily life, from 0 to 100. Call the 52 men who scored under 60 *frail*, and the other 85 *fitter*.

# %% [raw] tags=["predict", "with"]
# 13a: Had the study stopped at day 30, the hazard ratio of frail to fitter men would be 9.0. It went on for nearly three years. What ratio does the full study give?
# + Under 3 | You could not have known: the first 30 days do not fix the later hazards. One ratio has to stand for all the deaths, early and late.
# - About 9, with a narrower interval | That holds only if the true ratio is steady, and nothing guarantees it. | one_ratio_for_all_time
# - Well over 9, as the harm builds up | Deaths build up. A hazard does not: it is about those still alive at each moment.

# %% [markdown]
# ## Explore: cut follow-up short
#
# Everyone still alive on the day that you choose is censored then.
#
# 1. Move the end from day 30 to day 90, and then to the far right. What would three papers on these same men report?
# 2. Under **Compare**, choose the two treatments. Stop at day 90, then go on. Where do the curves cross?

# %% tags=["slide"]
cl.explore.follow_up_cut()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The papers would report 9.02, 4.69 and 2.62. None has made an error. Each ratio is a kind of average over the deaths that its study saw, so it depends on how long the study ran.
#
# For the treatments it is 1.49 at day 90, and 1.02 in the end. The curves cross at about six months. But every interval holds 1: the treatments may not differ at all.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The log-log plot
#
# Survival curves are hard to judge by eye. Even with a steady ratio they part and then draw together, as both head for zero.
#
# So turn survival back into lesson 12's cumulative hazard, H. The **natural log** undoes exp, so H = −log S. On a calculator it is the **ln** key: −ln 0.80 = 0.223. If group B's hazard is always double group A's, so is its H.
#
# | | Survival, A and B | H, A and B | Ratio of H |
# | --- | --- | --- | --- |
# | Early | 80% and 64% | 0.223 and 0.446 | 2 |
# | Late | 20% and 4% | 1.609 and 3.219 | 2 |

# %% [markdown] tags=["slide"]
# Now draw each group's H on a **log scale**, where every doubling is the same step up. With a steady ratio, the two curves stay the same height apart.
#
# This is the [**log-log plot**](../docs/glossary.md#log-log-plot). Papers label its axis log(−log S). Time is usually on a log scale too.

# %% [markdown]
# ## Explore: are they parallel?
#
# 1. Start with the simulated patients, whose true ratio is always 2. Move the day. Does the yellow gap change much?
# 2. Choose frail and fitter men. Compare the gap at day 30 with that at day 200.
# 3. Choose the two treatments. Can you tell whether their gap is steady?

# %% tags=["slide"]
cl.explore.log_log()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The simulated curves run parallel, with some wobble at the left, where few have died.
#
# The frail men's curve starts far above the other and closes in. Their cumulative hazard is 8.5 times as high at day 30, and 1.7 times at day 200, when only five of them are left. That gap sums up all the days so far. It is not the hazard ratio on the day.
#
# The treatments' curves weave around each other. With so few patients, the eye cannot settle it.
#
# </details>

# %% [markdown] tags=["slide"]
# ### A test of proportional hazards
#
# Lesson 12's five patients gave a ratio of about 1/3. So let each control (C) weigh 3, and each treated patient (T) 1. At each death, the treated group **expects** its share of the weight. It **observes** 1 if the death is its own, as in lesson 5.
#
# | Month | At risk | Observes | Expects | Difference |
# | --- | --- | --- | --- | --- |
# | 2 | 2C, 3T | 0 | 3/9 | −0.33 |
# | 5 | 1C, 2T | 1 | 2/5 | +0.60 |
# | 7 | 1C, 1T | 0 | 1/4 | −0.25 |
#
# These differences are the [**Schoenfeld residuals**](../docs/glossary.md#schoenfeld-residuals). If the true ratio falls over time, the treated tend to die more than expected early on, and less later.

# %% [markdown] tags=["slide"]
# The test looks for a trend in the residuals over time. For the veterans:
#
# | Cox model | Test of proportional hazards |
# | --- | --- |
# | Frail against fitter | p < 0.001 |
# | The two treatments | p = 0.06 |
#
# A small p is evidence that the ratio changes. A large p does not show that it is steady.

# %% [markdown]
# A small study misses large changes, and a huge one flags changes too small to matter. So look at the plot too.
#
# The split at 60 is not to blame. With treatment and the Karnofsky score itself as covariates, the score's ratio changes too (p = 0.0005).
#
# In lesson 12's table, the test finds no change in the therapy's ratio (p = 0.45). It does for nodes, size, grade and age, so read their ratios as averages over time.

# %% [markdown] tags=["slide"]
# ### What to report instead
#
# - **A ratio for each period.** Frail against fitter is 4.69 up to day 90, and 0.79 (0.36 to 1.77) after it.
# - **Survival at stated times**, as in lesson 3.
# - **The average time alive**, which comes next.
#
# Take care with late ratios. They compare survivors, and the nine frail men who outlived day 90 were probably the hardiest of their group. Even in a randomised trial, the arms' survivors need not be alike.

# %% [markdown]
# The changing ratio may belong to something that you only adjust for, such as the hospital. A [**stratified Cox model**](../docs/glossary.md#stratified-cox-model) then compares patients only within each hospital. The hospitals get no ratio, so they need no steady one.

# %% [markdown] tags=["slide"]
# ## Work it: the average time alive
#
# Four patients die at months 2, 4, 7 and 15. Of the first ten months they live 2, 4, 7 and 10. The average is 23/4 = 5.75 months.
#
# That is their [**restricted mean survival time**](../docs/glossary.md#restricted-mean-survival-time), or RMST. It is restricted to a time that we choose, called **τ** (tau). Here τ = 10.
#
# Count it another way. All four live the first 2 months, three the next 2, two the next 3, and one the last 3. So the mean is (1 × 2) + (0.75 × 2) + (0.5 × 3) + (0.25 × 3) = 5.75.
#
# Each bracket is the share alive times some months: a height times a width. **The restricted mean is the area under the survival curve.**

# %% [markdown] tags=["slide"]
# With censoring we cannot average the times, but we still have the Kaplan-Meier curve. Take a control arm: **2, 4, 5+, 7, 12+**, with τ = 10.
#
# | Months | Height, Ŝ | Width | Area |
# | --- | --- | --- | --- |
# | 0 to 2 | 1 | 2 | 2.0 |
# | 2 to 4 | 0.8 | 2 | 1.6 |
# | 4 to 7 | 0.6 | 3 | 1.8 |
# | 7 to 10 | 0.3 | 3 | 0.9 |
#
# The areas add up to **6.3 months** of a possible 10. Each height is the curve's *during* that stretch, before the drop that ends it. The last stretch stops at τ.

# %% tags=["slide"]
cl.explore.area_in_rectangles()

# %% [markdown] tags=["slide"]
# ### Your turn
#
# The treated arm is **1, 6, 8, 9+, 11**. Find its restricted mean up to τ = 10.

# %% tags=["answer", "with"]
answer = {
    "1 to 6": "4.0",
    "6 to 8": "1.2",
    "8 to 10": "0.8",
    "restricted mean": "7.0",
}
check("13.t1", answer)

# %% [raw] tags=["key"]
# kind = "stretch_areas"
# series = "1 6 8 9+ 11"
# tau = 10
# shown = 1
# unit = "months"
# layout = """
# | Months | Height, Ŝ | Area |
# | --- | --- | --- |
# | 0 to 1 | 1 | 1.0 |
# | 1 to 6 | 0.8 | {1 to 6} |
# | 6 to 8 | 0.6 | {6 to 8} |
# | 8 to 10 | 0.4 | {8 to 10} |
# | All four rows | | {restricted mean} |
# """
# hints = ["Each area is the height times the number of months in that row.", "Add up all four rows. The death at month 11 comes after τ, and changes nothing."]

# %% [markdown] tags=["solution"]
# **Solution.** The areas are 1.0, 0.8 × 5 = 4.0, 0.6 × 2 = 1.2 and 0.4 × 2 = 0.8. They add up to 7.0 months. The control arm had 6.3. So in the first ten months, treated patients lived 0.7 months longer on average. That is the area between the two curves.

# %% [markdown]
# ## Explore: the area between the curves
#
# Back to the veterans' treatments. Each shaded patch is time gained by the arm on top.
#
# 1. Move τ to day 90. Which arm is ahead, and by how many days?
# 2. Move τ to day 730, two years. Which is ahead now?
# 3. The grey band is the 95% interval of the difference. Does it ever leave out zero?

# %% tags=["slide"]
cl.explore.area_between()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Up to day 90, men lived 62.8 days on standard treatment and 56.5 on the test. Up to day 730 it is 123.9 and 132.4. The medians differed so much because they read the curves at one height, where the gap happens to be wide.
#
# The interval holds zero throughout. The late gain rests on a few long survivors: only two men lived two years.
#
# </details>

# %% [markdown] tags=["slide"]
# ### What to tell the patient
#
# "This trial could not tell the treatments apart. Over two years, men lived about four months on average with either. The test treatment was 8 days ahead, but anything from 43 days behind to 60 ahead fits the results."

# %% [markdown] tags=["slide"]
# ### Choosing τ
#
# The restricted mean needs no proportional hazards, and it is in days or months, which patients understand. It still needs independent censoring, and it depends on τ.
#
# - Choose τ for clinical reasons, **before** you see the curves. The same goes for any periods.
# - Keep it within both groups' follow-up, unless a curve has already reached zero.
# - Always state it, and show the curves. Early loss and late gain can cancel in an area too.

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

edges = np.array([0, 2, 4, 7, 10])  # the start, each death, and tau
at_risk, events = np.array([5, 4, 2]), np.array([1, 1, 1])

heights = np.append(1, np.cumprod((at_risk - events) / at_risk))
widths = np.diff(edges)
print(f"restricted mean {np.sum(heights * widths):.1f}")

# %% tags=["with"]
control = cl.Cohort.parse("2 4 5+ 7 12+", unit="months")
cl.restricted_mean(control, tau=10)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 13b: In a trial with 40 deaths, the test of proportional hazards gives p = 0.30. What follows?
# + The ratio may still change a lot | So few deaths could hide a large change. Look at the curves, and think about how the treatment works.
# - The hazards are proportional | No evidence of a change is not evidence of none. | large_p_as_proof
# - The treatment has no effect on survival | This test asks whether the ratio changes, not whether it is 1.

# %% [raw] tags=["quiz", "with"]
# 13c: Up to five years, the restricted mean is 4.1 years on a drug and 3.6 on control. What does that mean?
# + The drug adds six months, on average, within five years | It says nothing about later years, and some patients gain more than others.
# - The drug adds six months, on average, to a whole life | That needs the whole curves. Any gain or loss after five years is left out. | restricted_as_whole_life
# - Half of the patients on the drug live 4.1 years | That would be a median. This is a mean, with each life counted up to five years.

# %% [raw] tags=["quiz", "slide"]
# 13d: Two survival curves part, and then draw together as both near zero. They never cross. Are the hazards proportional?
# + You cannot tell from that | Curves do this with a steady ratio, and with a changing one. Draw the log-log plot.
# - No, or the curves would stay parallel | It is the log-log curves that stay parallel. Survival curves start together and end together.
# - Yes, since they do not cross | The frail and fitter men's ratio had fallen a long way while their curves were still far apart.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. When the hazard ratio changes over time, a Cox model reports an average that depends on the length of follow-up.
# 2. Check with the log-log plot and the test. A large p proves nothing.
# 3. The restricted mean is the area under the curve up to τ. It needs no steady ratio.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give restricted means of 62.8 and 56.5 days up to day 90, and then test proportional hazards for the treatment. lifelines uses an older approximation to the test, so its p can differ from R's and ours.
#
# In Python:
#
# ```python
# import pandas as pd
# from lifelines import CoxPHFitter, KaplanMeierFitter
# from lifelines.statistics import proportional_hazard_test
# from lifelines.utils import restricted_mean_survival_time
#
# men = cl.datasets.veteran()
# data = pd.DataFrame({"time": men.time, "event": men.event, "test": men.group_index})
# for _, arm in data.groupby("test"):
#     print(restricted_mean_survival_time(KaplanMeierFitter().fit(arm.time, arm.event), t=90))
# print(proportional_hazard_test(CoxPHFitter().fit(data, "time", "event"), data, "km").p_value)
# ```
#
# In R:
#
# ```r
# library(survival)
# print(survfit(Surv(time, status) ~ trt, veteran), rmean = 90)
# cox.zph(coxph(Surv(time, status) ~ trt, veteran))
# ```
#
# ### Sources
#
# The Veterans' Administration trial is from Kalbfleisch and Prentice, *The Statistical Analysis of Failure Time Data*, 1980, by way of R's survival package. The test is Grambsch and Therneau's (1994). We chose the split at 60 and the periods with the data in view, for teaching. The small arms are invented.
#
# **Next:** [the exercises](../exercises/13_non_proportional_hazards.ipynb), then [14. Competing risks](14_competing_risks.ipynb).

# %% tags=["pins"]
from course_lib.stats.restricted_mean import difference

men = cl.datasets.veteran()
standard, test = men.groups.values()
frail = men.covariates["karnofsky"].values < 60
by_fitness = men.with_(group=frail.astype(int))
late = cl.hazard_ratio(by_fitness.subset(men.time > 90))
gain = difference(*(cl.restricted_mean(arm, 730) for arm in (test, standard)))
lesson_12 = cl.cox(cl.datasets.rotterdam_full(), ["hormon", "log_nodes", "size", "grade", "age"]).proportional_hazards_p
treated = cl.restricted_mean(cl.Cohort.parse("1 6 8 9+ 11"), 10).estimate
gaps = np.subtract(*(cl.kaplan_meier(arm).survival_at([150, 200]) for arm in (test, standard)))
assert 2.7 < men.time.max() / 365.25 < 3
assert gaps[0] < 0 < gaps[1]
assert round(cl.kaplan_meier(standard).median / cl.kaplan_meier(test).median) == 2
assert cl.cox(by_fitness, ["group"]).proportional_hazards_p[0] < 0.001
assert [np.sum(frail & (men.time > day)) for day in (90, 200)] == [9, 5]
assert np.sum(men.time > 730) == 2
assert {round(cl.restricted_mean(arm, 730).estimate / 30.4) for arm in (test, standard)} == {4}
assert cl.hazard_ratio(by_fitness).estimate < 3
expected = np.array([3, 2, 1]) / 3 / (np.array([2, 1, 1]) + np.array([3, 2, 1]) / 3)
assert all(min(lesson_12[terms]) < 0.05 for terms in ([1], [2, 3], [4], [5]))
PINS = [
    ("137", len(men)),
    ("52", frail.sum()),
    ("85", np.sum(~frail)),
    ("1.02", cl.hazard_ratio(men).estimate),
    ("0.93", cl.log_rank(men).p_value),
    ("9.0", cl.hazard_ratio(by_fitness.cut_at(30)).estimate),
    ("0.06", cl.cox(men, ["group"]).proportional_hazards_p[0]),
    ("0.0005", cl.cox(men, ["group", "karnofsky"]).proportional_hazards_p[1]),
    ("0.45", lesson_12[0]),
    *zip(["64%", "4%"], np.array([0.8, 0.2]) ** 2, strict=True),
    *zip(["0.223", "0.446", "1.609", "3.219"], -np.log([0.8, 0.64, 0.2, 0.04]), strict=True),
    *zip(["0.33 3/9", "2/5", "0.25 1/4", "0.60"], [*expected, 1 - expected[1]], strict=True),
    *zip(["0.79", "0.36", "1.77"], [late.estimate, late.lower, late.upper], strict=True),
    ("23/4 5.75", cl.restricted_mean(cl.Cohort.parse("2 4 7 15"), 10).estimate),
    *zip(["0.8", "0.6", "0.3"], heights[1:], strict=True),
    *zip(["2.0", "1.6", "1.8", "0.9"], heights * widths, strict=True),
    *zip(["1.0", "4.0", "1.2", "0.8"], np.array([1, 0.8, 0.6, 0.4]) * [1, 5, 2, 2], strict=True),
    ("6.3", cl.restricted_mean(control, 10).estimate),
    ("7.0", treated),
    ("0.7", treated - 6.3),
    *zip(["8", "43", "60"], [gain.estimate, -gain.lower, gain.upper], strict=True),
]
SAYS = [
    ("9.02", cl.explore.follow_up_cut, {"stop": 30}),
    ("4.69", cl.explore.follow_up_cut, {"stop": 90}),
    ("2.62", cl.explore.follow_up_cut, {"stop": 1000}),
    ("1.49", cl.explore.follow_up_cut, {"compare": "The two treatments", "stop": 90}),
    ("8.5", cl.explore.log_log, {"compare": "Frail and fitter men", "day": 30}),
    ("1.7", cl.explore.log_log, {"compare": "Frail and fitter men", "day": 200}),
    ("62.8 56.5", cl.explore.area_between, {"tau": 90}),
    ("123.9 132.4", cl.explore.area_between, {"tau": 730}),
]
GIVEN = "13 100 30 90 200 730 0.001 0.80 80% 20% 15 0.75 0.5 0.4 40 0.30 4.1 3.6"
PEERS = "62.8 56.5"
