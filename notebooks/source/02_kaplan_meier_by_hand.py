# %% [markdown] tags=["slide"]
# # 2. Kaplan-Meier by hand
#
# Twelve people with haemophilia were followed from the day they were diagnosed with AIDS. These are the months until they died. A plus marks a censored time: that patient was still alive when last seen.
#
# **2, 3+, 6, 6, 7+, 10, 15+, 15, 16, 27, 30, 32**
#
# **What share of such patients live beyond six months?**

# %% [markdown]
# By the end you can turn any such list into a survival curve with pencil and paper, and say what each censored patient added to it. Allow 40 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 2a: Three of the twelve are known to have died by month 6, and one was lost at month 3. What is the best estimate of survival beyond month 6?
# + 73.3% | The lost patient counts for as long as they were watched. The figure below shows how that gives 11/15.
# - 75.0% | That is 9/12. It assumes the lost patient lived beyond month 6. Nobody saw that.
# - 72.7% | That is 8/11. It throws the lost patient away, although we saw them get through month 2.
# - 66.7% | That is 8/12. It counts the lost patient as dead. They were alive when last seen.

# %% [markdown] tags=["slide"]
# ## One hurdle at a time
#
# To live beyond month 6, you must first get through month 2, and then through month 6. So at each time *t* when someone has the event, ask two things.
#
# - How many were **at risk**, that is, followed for *t* or longer? They are the [**risk set**](../docs/glossary.md#risk-set). Call their number **N(t)**.
# - How many of them had the **event** at *t*? Call this **E(t)**.
#
# The share who get through, (N − E)/N, is that time's **factor**. Multiply the factors together and you have the [**Kaplan-Meier estimate**](../docs/glossary.md#kaplan-meier-estimate), Ŝ(t) or "S hat", of the share still event-free after time *t*. Its other name is the [**product-limit estimate**](../docs/glossary.md#product-limit-estimate).

# %% [markdown]
# ## Explore: step through the deaths
#
# Each line is a patient. Those who reach the yellow line are at risk. Try these:
#
# 1. Go from the first event time to the second. One patient has died. Why does the number at risk fall by two?
# 2. Stop at month 10, and look ahead to month 15, where a death and a censoring share a time. Will the censored patient be at risk?
# 3. The deaths at months 2 and 10 are one patient each. Why is the later step bigger?

# %% tags=["slide"]
cl.explore.step_through()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Patient 3+ leaves between months 2 and 6. The curve does not move then, but one fewer is at risk afterwards.
#
# Patient 15+ was seen alive at month 15, so they were at risk of dying then. At a tie, events come first and censorings after.
#
# Each censoring leaves fewer patients to stand for everyone still alive, so each later death counts for more.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Work it
#
# | Month | At risk, N | Die, E | Factor | Ŝ: still alive, of all who started |
# | --- | --- | --- | --- | --- |
# | 2 | 12 | 1 | 11/12 | 11/12 = 0.917 |
# | 6 | 10 | 2 | 8/10 | 11/12 × 8/10 = 11/15 = 0.733 |
# | 10 | 7 | 1 | 6/7 | 11/15 × 6/7 = 22/35 = 0.629 |
#
# Every row follows one rule, starting from Ŝ = 1:
#
# $$\hat S(t) = \hat S(\text{previous event time}) \times \frac{N(t) - E(t)}{N(t)}$$

# %% [markdown]
# Two patients die at month 6. Tied deaths make one row, with E = 2.
#
# Keep the last two columns apart. 8/10 is [conditional survival](../docs/glossary.md#conditional-survival): it is about those who reached month 6. 11/15 is *cumulative* survival: it is about everyone who started. The curve shows the cumulative one.
#
# Between event times nothing is multiplied, so Ŝ(8) is the same as Ŝ(6). That makes the curve a **step function**: flat, with a drop at each event time. At the time of a drop, read the lower value.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# The twelve again: **2, 3+, 6, 6, 7+, 10, 15+, 15, 16, 27, 30, 32**. Fill in the next two rows. Your curve is drawn as you type.

# %% tags=["answer", "with"]
answer = {
    15: "11/21",
    16: "11/28",
}
check("2.t1", answer)

# %% [raw] tags=["key"]
# kind = "table"
# series = "2 3+ 6 6 7+ 10 15+ 15 16 27 30 32"
# unit = "months"
# times = [15, 16]
# lesson = "Now take the figure above to its end, and watch the curve reach zero."
# hints = ["Count everyone followed for 15 months or longer. Does that include 15+?", "The factor is (N − E)/N. Multiply the estimate in the row above by it."]

# %% [markdown] tags=["solution"]
# **Solution.** At month 15, six are at risk, including 15+. So Ŝ(15) = 22/35 × 5/6 = 11/21 = 0.524.
#
# At month 16, four are at risk. So Ŝ(16) = 11/21 × 3/4 = 11/28 = 0.393.

# %% [markdown]
# > **Round last.** If you round 11/12 to 0.92 and carry that forward, you get 0.74 at month 6 and 0.64 at month 10, where the exact values round to 0.73 and 0.63. McGready's lecture, the source of this example, prints the first pair. The marking accepts both.

# %% [markdown]
# ## Where does a censored patient go?
#
# Here is the same estimate from another side. Give every patient an equal share of the curve. When a patient dies, the curve drops by their share. A censored patient will die too, but later and out of sight.
#
# 1. Move the slider one step. Who receives the share of 3+, and who does not?
# 2. Add up the shares of the three who died by month 6. Take the sum from 100% and compare it with Ŝ(6).

# %% tags=["slide"]
cl.explore.passing_weight()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The share goes in equal parts to everyone followed for longer. The deaths by month 6 then carry 8.3%, 9.2% and 9.2%, which leaves 73.3%. That is Ŝ(6) again.
#
# So Kaplan-Meier assumes that a censored patient's future is like that of the patients who stay. Lesson 4 is about when that is false.
#
# </details>

# %% [markdown]
# ## Type your own
#
# 1. Remove every plus. Each Ŝ(t) is now the plain share of the twelve who are still alive.
# 2. Put them back, and change `3+` to `5+`. Nothing in the table moves. Now try `6+`, then `1+`.
# 3. Change `32` to `32+`. Where does the curve end now?

# %% tags=["slide"]
cl.explore.your_series()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# All that matters about a censored time is which deaths the patient was at risk for. `6+` adds one to the number at risk at month 6. `1+` is the same as leaving the patient out.
#
# With `32+` the curve ends at 13%. The last patient was still alive, so it never reaches zero.
#
# </details>

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

time = np.array([2, 3, 6, 6, 7, 10, 15, 15, 16, 27, 30, 32])
event = np.array([1, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1])  # 0 is censored

survival = 1.0
for t in np.unique(time[event == 1]):
    at_risk = np.sum(time >= t)
    events = np.sum((time == t) & (event == 1))
    survival = survival * (at_risk - events) / at_risk
    print(f"month {t:2}: {at_risk:2} at risk, {events} died, survival {survival:.3f}")

# %% [markdown]
# The course library does the same in one call. A `Cohort` is its table of patients.

# %% tags=["slide"]
aids = cl.Cohort.parse("2 3+ 6 6 7+ 10 15+ 15 16 27 30 32", unit="months")
cl.kaplan_meier(aids).working

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 2b: Five patients have the times 1, 4+, 4, 7, 9+. How many are at risk at time 4?
# + Four | Everyone followed for 4 or longer: 4+, 4, 7 and 9+.
# - Three | You may have removed 4+ first. That patient was seen event-free at time 4, so they were at risk then. | censored_before_tie
# - Five | The number at risk does not stay at n. The patient with the event at time 1 has left. | at_risk_stays_n
# - Two | The patients with times of exactly 4 count too. Being at risk means being followed for 4 or longer. | event_not_at_risk

# %% [raw] tags=["quiz", "slide"]
# 2c: A curve stands at 0.6. At the next event time, 1 of the 4 at risk dies. Where does it stand now?
# + 0.45 | Three quarters of the 0.6 get through.
# - 0.75 | That is the factor, the conditional survival. Multiply it by the height so far. A survival curve never rises. | not_multiplied
# - 0.35 | You subtracted a quarter. The curve loses a quarter of what is left, not a quarter of everyone. | drop_as_share_at_risk

# %% [raw] tags=["quiz", "slide"]
# 2d: A patient is censored at month 7, and nothing else happens that month. What does the curve do?
# + It stays level, and later steps are bigger | The patient's share passes to those still followed.
# - It steps down | Only events make steps. This patient was alive when last seen. | step_at_censoring
# - It stays level, and later steps are unchanged | It does stay level. But fewer are at risk afterwards, so each later death is a larger fraction. | censored_kept_at_risk

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. At each event time, multiply the curve by the share of those at risk who get through.
# 2. A censored patient is at risk up to and including their last time. They never make a step.
# 3. Their share passes to the patients who stay, so late steps are big and rest on few people.

# %% [markdown]
# ### The same in lifelines and in R
#
# lifelines is a Python library for survival analysis. Both of these give 0.733 at month 6.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# print(KaplanMeierFitter().fit(time, event).predict(6))
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- c(2, 3, 6, 6, 7, 10, 15, 15, 16, 27, 30, 32)
# event <- c(1, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1)
# summary(survfit(Surv(time, event) ~ 1), times = 6)$surv
# ```
#
# ### Sources
#
# The example is from J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009. The data are from Ragni et al. (1990), by way of B. Rosner's *Fundamentals of Biostatistics*. The method is Kaplan and Meier's (1958). The lecture lists the times in two ways, of which ours is the one that gives its table. It once prints (7 − 1)/6 where it means (7 − 1)/7.
#
# **Next:** [the exercises](../exercises/02_kaplan_meier_by_hand.ipynb), then [3. Reading a curve](03_reading_a_curve.ipynb).

# %% tags=["pins"]
# Every number in the prose, as printed, against its computed value. The build drops this cell; a test runs it.
km = cl.kaplan_meier(aids)
PINS = [
    ("0.917 0.92 11/12", km.survival_at(2)),
    ("0.733 0.73 73.3% 11/15", km.survival_at(6)),
    ("0.629 0.63 22/35", km.survival_at(10)),
    ("0.524 11/21", km.survival_at(15)),
    ("0.393 11/28", km.survival_at(16)),
    ("0.74", 0.92 * 8 / 10),
    ("0.64", 0.74 * 0.86),
    ("8.3%", 1 - km.survival_at(2)),
    ("9.2%", (km.survival_at(2) - km.survival_at(6)) / 2),
    ("75.0%", 9 / 12),
    ("72.7%", 8 / 11),
    ("66.7%", 8 / 12),
    ("13%", cl.kaplan_meier(cl.Cohort.parse("2 3+ 6 6 7+ 10 15+ 15 16 27 30 32+")).survival_at(32)),
    ("0.45", 0.6 * 3 / 4),
    ("0.75", 3 / 4),
    ("0.35", 0.6 - 1 / 4),
]
GIVEN = "15 16 27 30 32 0.6 100%"  # Data and premises, not results.
PEERS = "0.733"  # What the lifelines and R lines must print.
