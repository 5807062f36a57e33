# %% [markdown] tags=["slide"]
# # 3. Reading a curve
#
# Ten people finished a course to help them stop smoking, and were followed for 30 days. These are the days until each smoked again:
#
# **15, 3+, 30+, 5, 10+, 30+, 7, 1, 24+, 27**
#
# **How long does a typical person hold out, and how sure can we be?**

# %% [markdown]
# By the end you can read a survival rate and a median from a curve, judge which part of a curve to trust, and make a life table. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Predict
#
# The [**median survival**](../docs/glossary.md#median-survival) time is the time at which the survival curve falls to one half.

# %% [raw] tags=["predict", "with"]
# 3a: The five people seen to smoke again did so on days 1, 5, 7, 15 and 27. What is the median time to smoking again?
# + 27 days | That is when the curve first falls to one half or below: from 0.54 to 0.36.
# - 7 days | That is the middle of the five events. It ignores the five who were still holding out when last seen.
# - 12.5 days | That is the middle of all ten times, as if the censored times were events.
# - It cannot be estimated | It can, as long as the curve gets down to one half.

# %% [markdown] tags=["slide"]
# ## Your turn: build the curve
#
# Sort the times first: **1, 3+, 5, 7, 10+, 15, 24+, 27, 30+, 30+**. The first row is done, as in lesson 2. Finish the table.

# %% tags=["answer", "with"]
answer = {
    5: "0.788",
    7: "0.675",
    15: "0.54",
    27: "0.36",
}
check("3.t1", answer)

# %% [raw] tags=["key"]
# kind = "table"
# series = "1 3+ 5 7 10+ 15 24+ 27 30+ 30+"
# unit = "days"
# times = [5, 7, 15, 27]
# hints = ["Two people have gone before day 5: one smoked, and one was censored.", "In each row, count the times that are t or longer. Then multiply the row above by (N − E)/N."]

# %% [markdown] tags=["solution"]
# **Solution.** At days 5, 7, 15 and 27 there are 8, 7, 5 and 3 at risk. The factors are 7/8, 6/7, 4/5 and 2/3. So Ŝ(t) falls from 0.900 to 0.788, 0.675, 0.540 and 0.360.

# %% [markdown]
# ## Explore: read it both ways
#
# To read **survival at a time**, go up from the time and then across. To read **the time at a level**, go across from the level and then down. Each upright tick on the curve is a censoring.
#
# 1. Set the level to 50% to find the median. Then try 25%.
# 2. Move the time to day 15, exactly on a step. Which of the two heights is read?
# 3. Move the time past day 30.

# %% tags=["slide"]
cl.explore.read_curve()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The median is 27 days. That this is also the fifth event of ten is a coincidence: with censoring, a curve can reach one half after fewer. The curve never falls to 25%: the longest times are censored, so it ends at 36%. A curve reaches zero only when everyone still at risk has the event. If a curve stays above one half, report the median as **not reached**.
#
# On a step, read the lower value. The events of that day have happened.
#
# After day 30 nobody was watched, so there is no estimate. A curve that ends flat does not say that the rest are safe.
#
# </details>

# %% [markdown]
# The rows under the curve are its evidence. **At risk** counts those followed that long or longer. **Censored** and **Events** count those who left before then. In each column the three add up to ten.
#
# One special case: a curve may land on exactly one half. If a later event takes it lower, the median is the middle of that level stretch, just as the median of four numbers lies between the middle two. If it stays at one half to the end, the median is the time at which it got there.

# %% [markdown] tags=["slide"]
# ## How sure is it?
#
# Another ten people would give another curve. A [**95% confidence interval**](../docs/glossary.md#confidence-interval) shows how far off ours may be: intervals made this way hold the true value in about 95 studies out of 100.
#
# | Day | At risk | Ŝ(t) | 95% interval |
# | --- | --- | --- | --- |
# | 7 | 7 | 0.68 | 0.29 to 0.88 |
# | 27 | 3 | 0.36 | 0.06 to 0.69 |
#
# Drawn at every time, the intervals make a **band** around the curve.

# %% [markdown]
# So ten people tell us little. The median has an interval too, from where the band's two edges cross one half. Here it runs from 1 day to "not reached".
#
# <details><summary>Where the interval comes from</summary>
#
# Each step of the curve adds some uncertainty. [**Greenwood's formula**](../docs/glossary.md#greenwood-formula) sums it over the event times up to *t*, to give the [**standard error**](../docs/glossary.md#standard-error), the typical size of the estimate's chance error:
#
# $$\text{standard error} = \hat S(t) \times \sqrt{\sum \frac{E}{N\,(N - E)}}$$
#
# At day 7 the sum is 1/90 + 1/56 + 1/42, and the standard error is 0.155. A step with few at risk adds most.
#
# Going two standard errors each way could pass 0% or 100%. So the limits are worked out for log(−log Ŝ) and turned back. That is why they are not symmetric. Where the curve is at 100% or 0%, this method gives no interval.
#
# </details>

# %% [markdown]
# ## Explore: the thin tail
#
# This study is simulated, so the true curve is known.
#
# 1. With 50 patients, step through the samples. Where does the curve wander most? Look at the number at risk there.
# 2. Go from 200 patients to 800, and then to 3,200. What happens to the width of the band?

# %% tags=["slide"]
cl.explore.sample_size()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The right-hand end, the **tail**, rests on a handful of patients. One event makes a cliff, and a few quiet years make a plateau that is not real. Read the number at risk before you believe either.
#
# Four times as many patients make the band about half as wide.
#
# The 95% holds at each time separately. It is not unusual for the true curve to slip outside the band somewhere along its length.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The life table
#
# Sometimes we know only the period in which each event fell, as in a yearly registry. The [**life table**](../docs/glossary.md#life-table), or [**actuarial method**](../docs/glossary.md#actuarial-method), multiplies over periods. A person censored in one counts as at risk for half of it.
#
# | Days | Entering | Events | Censored |
# | --- | --- | --- | --- |
# | 0 to under 10 | 10 | 3 | 1 |
# | 10 to under 20 | 6 | 1 | 1 |
#
# Those counts give the number at risk, and then the estimate.
#
# | Days | At risk | Ŝ at the end |
# | --- | --- | --- |
# | 0 to under 10 | 10 − ½ = 9.5 | (9.5 − 3)/9.5 = 0.684 |
# | 10 to under 20 | 6 − ½ = 5.5 | 0.684 × 4.5/5.5 = 0.560 |

# %% [markdown] tags=["slide"]
# ### Your turn
#
# Four people enter the last period. One smokes again, and one is censored. Finish the life table.

# %% tags=["answer", "with"]
answer = {
    "at risk": "3.5",
    "survival": "0.40",
}
check("3.t2", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"at risk" = 3.5, survival = [0.39986329, 0.4, 0.3976]}
# forms = {"at risk" = "people"}
# labels = {"at risk" = "the number at risk", survival = "Ŝ at the end"}
# layout = """
# | Days | At risk | Ŝ at the end |
# | --- | --- | --- |
# | 0 to under 10 | 9.5 | 0.684 |
# | 10 to under 20 | 5.5 | 0.560 |
# | 20 to under 30 | {at risk} | {survival} |
# """
# wrong.censored_whole_interval = {"at risk" = 4, survival = 0.42}
# wrong.censored_no_interval = {"at risk" = 3, survival = 0.37333333}
# wrong.not_multiplied = {survival = 0.71428571}
# wrong.drop_as_share_at_risk = {survival = 0.27428571}
# wrong.risk_for_survival = {survival = 0.6}
# hints = ["The censored person counts as half.", "The factor is (at risk − events)/at risk. Multiply the row above by it."]

# %% [markdown] tags=["solution"]
# **Solution.** At risk: 4 − ½ = 3.5. So Ŝ = 0.560 × 2.5/3.5 = 0.400.

# %% [markdown]
# ## Explore: shorter periods
#
# 1. Set the period to 10 days, and find the three values of your table.
# 2. Shorten the periods. When do the two methods agree at day 30?

# %% tags=["slide"]
cl.explore.interval_width()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# They agree once no period holds both an event and a censoring, since then the "half" is never used. Kaplan-Meier is the life table with its periods shrunk to nothing. Use it whenever you have the exact times, and above all in small samples.
#
# </details>

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

days = np.array([1, 5, 7, 15, 27])
at_risk = np.array([10, 8, 7, 5, 3])
events = np.array([1, 1, 1, 1, 1])

survival = np.cumprod((at_risk - events) / at_risk)
std_err = survival * np.sqrt(np.cumsum(events / (at_risk * (at_risk - events))))
print("survival:", survival.round(4))
print("std_err: ", std_err.round(3))
print("median:  ", days[survival <= 0.5][0])

# %% [markdown]
# The library's table has a row for each observed time, censorings included. `lower` and `upper` are the 95% interval.

# %% tags=["slide"]
smoking = cl.datasets.smoking()
cl.kaplan_meier(smoking)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 3b: Of 100 patients, 35 died and many were censored early. Can the curve have reached its median?
# + Yes, each late death is a big step | After censoring, few are at risk. The curve can reach one half with far fewer than 50 deaths.
# - No, at least 50 must have died | That holds only with no censoring. The median is read from the curve, not from the count of deaths. | median_needs_half_dead
# - No, censoring rules out a median | Kaplan-Meier allows for censoring. The curve only has to get down to one half.

# %% [raw] tags=["quiz", "slide"]
# 3c: A curve is flat at 40% from year 6 to year 10, with 3 patients at risk. What can you say?
# + Little: three patients happened to have no event | A single event would have cut the curve by a third.
# - About 40% of patients are cured | A plateau could mean cure if many were at risk along it. With three, it may well be chance.
# - Year 10 is as well known as year 1 | The tail rests on far fewer patients than the start.

# %% [raw] tags=["quiz", "slide"]
# 3d: Five of the ten smoked again, yet the curve ends at 36%, not 50%. Why?
# + Three left early, and some of them will have smoked by day 30 | The crude 50% treats those three as if they had held out to the end.
# - Rounding errors built up | The exact value is 9/25, which is 36%.
# - The curve counts the censored as smokers | It does not. That would give 20%. | censored_as_events

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Read up and across for survival, across and down for the median. There is no estimate beyond follow-up.
# 2. Look at the band and the numbers at risk. The tail is the least certain part.
# 3. The life table is the same idea for grouped times.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give a median of 27 days, and an interval of 0.29 to 0.88 at day 7. Where a curve rests at one half between two events, R takes the middle as we do, and lifelines takes one end. R needs to be asked for the log-log interval; its default is a different one.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# fit = KaplanMeierFitter().fit(smoking.time, smoking.event)
# print(fit.median_survival_time_, fit.confidence_interval_.loc[7].to_numpy())
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- c(15, 3, 30, 5, 10, 30, 7, 1, 24, 27)
# event <- c(1, 0, 0, 1, 0, 0, 1, 1, 0, 1)
# fit <- survfit(Surv(time, event) ~ 1, conf.type = "log-log")
# summary(fit)$table["median"]
# summary(fit, times = 7)[c("lower", "upper")]
# ```
#
# ### Sources
#
# The smoking data are from J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009. The rows under the curves follow the KMunicate recommendations (Morris et al., BMJ Open, 2019).
#
# **Next:** [the exercises](../exercises/03_reading_a_curve.ipynb), then [4. The big assumption](04_the_big_assumption.ipynb). On the short route, go to [6. The confusion matrix at T₀](06_confusion_matrix.ipynb).

# %% tags=["pins"]
km, life = cl.kaplan_meier(smoking), cl.life_table(smoking, 10)
PINS = [
    *zip(["0.900", "0.788", "0.675 0.68", "0.540 0.54", "0.360 0.36 36% 9/25"], km.survival_at(days), strict=True),
    *zip(["0.29", "0.88", "0.06", "0.69"], km.estimate_at(7)[1:] + km.estimate_at(27)[1:], strict=True),
    *zip(["0.684", "0.560", "0.400"], life.survival[:3], strict=True),
    *zip(["9.5", "5.5", "3.5", "4.5", "2.5"], [*life.at_risk[:3], *(life.at_risk - life.events)[1:3]], strict=True),
    *zip(["1/90", "1/56", "1/42"], (events / (at_risk * (at_risk - events)))[:3], strict=True),
    ("27", km.median),
    ("12.5", np.median(smoking.time)),
    ("0.155", km.std_err_at(7)),
    ("20%", np.mean(smoking.time >= 30)),
]
GIVEN = "30 15 24 45 50% 25% 95 100 0% 100% 50 200 800 3,200 20 35 40%"
PEERS = "27 0.29 0.88"
