# %% [markdown] tags=["slide"]
# # 15. Immortal time
#
# Between 1967 and 1974, Stanford accepted 103 patients for a heart transplant. A heart was found for 69 of them. Compare those 69 with the rest, from the day each was accepted, and you get:
#
# **hazard ratio for death 0.27, 95% interval 0.17 to 0.43**
#
# **Did a transplant cut the death rate by nearly three quarters?**

# %% [markdown]
# By the end you can spot groups that were defined by the future, and mend the comparison in two ways. You need lessons 2, 5 and 12. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Predict
#
# At diagnosis, a coin toss gives half the patients an appointment, some months ahead. Those who are alive on the day get a sugar pill. It does nothing.

# %% [raw] tags=["predict", "with"]
# 15a: Years later, you compare survival from diagnosis in those who got the pill and those who never did. What do you find?
# + The pill group lived longer | To get the pill, you had to live until your appointment. Everyone who died waiting lands in the other group.
# - No difference, beyond chance | That is true of the two sides of the coin. But getting the pill took more than winning the toss. | wait_as_treated
# - The pill group died sooner | The wait costs them nothing, since the pill does nothing. Ask where those who died waiting are counted.

# %% [markdown]
# ## Explore: a useless pill
#
# The lines are 16 of 4,000 simulated patients. The curves use them all. The pill's true hazard ratio is 1.
#
# 1. Lengthen the average wait to 12 months. What happens to the hazard ratio?
# 2. Find a patient who died waiting. Which group got that death?
# 3. Keep that wait, and try the other two ways to count it. Which one finds the truth?

# %% tags=["slide"]
cl.explore.useless_pill()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# With a wait of 12 months, the useless pill has a hazard ratio of 0.45. The longer the wait, the better it looks.
#
# Leaving the wait out helps, but the ratio is still 0.82. Only counting the wait as untreated brings it back to about 1.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Groups defined by the future
#
# Nobody in the pill group died while waiting. They could not have: a death would have put them in the other group.
#
# Follow-up in which the event cannot happen, because of how a group was defined, is **[immortal time](../docs/glossary.md#immortal-time)**. Crediting it to the treatment, or leaving it out, causes *immortal time bias*, also called *guarantee-time bias*.
#
# Ask of every comparison: **on the day the clock started, could I have said who was in each group?** For "responded to treatment" or "completed the course", you could not.

# %% [markdown] tags=["slide"]
# ## Work it: whose months are they?
#
# Six patients. A plus marks one who was alive when last seen.
#
# | | Treated from | Last month | Months untreated | Months treated |
# | --- | --- | --- | --- | --- |
# | A | never | 1 | 1 | 0 |
# | B | never | 4 | 4 | 0 |
# | C | never | 5+ | 5 | 0 |
# | D | 2 | 7 | 2 | 5 |
# | E | 3 | 9 | 3 | 6 |
# | F | 5 | 14+ | 5 | 9 |
# | **Total** | | | **20** | **20** |
#
# Months added up over patients are [person-time](../docs/glossary.md#person-time). Two patients died untreated, and two died treated.

# %% [markdown] tags=["slide"]
# A **death rate** is deaths divided by person-time. The **rate ratio** is the treated rate divided by the untreated rate. Between them, A, B and C had 10 months, never treated. D, E and F waited 10 in all, and then had 20 on treatment. Each group had 2 deaths.
#
# | The wait is | Treated rate | Untreated rate | Rate ratio |
# | --- | --- | --- | --- |
# | Counted as treated | 2/30 | 2/10 | 0.33 |
# | Left out | 2/20 | 2/10 | 0.50 |
# | **Counted as untreated** | 2/20 | 2/20 | **1.00** |
#
# Only the last row is right. The untreated group gets the deaths of those who wait, so it must get their months too.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# | Patient | G | H | J | K | L |
# | --- | --- | --- | --- | --- | --- |
# | Treated from month | never | never | 3 | 4 | 9 |
# | Last month (+ is alive) | 2 | 6 | 8 | 10 | 14+ |
#
# Add up the months. Then find the rate ratio, treated over untreated. Keep three decimals in each rate.

# %% tags=["answer", "with"]
answer = {"months untreated": "24", "months treated": "16", "rate ratio": "1.5"}
check("15.t1", answer)

# %% [raw] tags=["key"]
# kind = "person_time"
# series = "2 6 8 10 14+"
# starts = ["never", "never", 3, 4, 9]
# hints = ["All five start out untreated. For how many months does each stay so?", "Each group has two deaths. Divide them by that group's months, then put the treated rate on top."]

# %% [markdown] tags=["solution"]
# **Solution.** Untreated: 2 + 6 + 3 + 4 + 9 = 24 months. Treated: 5 + 6 + 5 = 16 months. The ratio is 2/16 divided by 2/24, which is 1.5. Counting the waits as treated would give 0.25, and turn harm into benefit.

# %% [markdown] tags=["slide"]
# ## Late entry
#
# Dividing deaths by person-time assumes that the hazard is constant. It seldom is. So compare patients at the same time since the start, as Kaplan-Meier and Cox do.
#
# Patient D joins the treated group at month 2. Joining a [risk set](../docs/glossary.md#risk-set) after the clock has started is **[late entry](../docs/glossary.md#late-entry)**, also called *left truncation*. It changes one rule:
#
# **A patient is at risk at *t* if they entered before *t*, and were followed to *t* or longer.**
#
# So the number at risk can rise as well as fall, as the pill group's did when the wait counted as untreated.

# %% [markdown] tags=["slide"]
# ### Late entry in a registry
#
# Late entry also arises with no treatment in sight. A registry may enrol patients years after diagnosis. Those who died first never got in.
#
# Say two patients are followed from diagnosis, and one dies in year 2. Eight more join in year 3. Kaplan-Meier at year 2 is 1/2. Counting all ten from diagnosis gives 9/10, but the eight could not have been seen to die.
#
# The rule works if those who enter at a given time are like those already being followed. Watch the early numbers at risk: a step that rests on two patients lowers the whole curve after it.

# %% [markdown] tags=["slide"]
# ## First mend: let patients change group
#
# Split a treated patient's follow-up into two rows of data. Of patients A to F, D is untreated from month 0 to month 2, and is censored there. Then D enters the treated group late, and dies in it at month 7.
#
# | Death | At risk, untreated | At risk, treated |
# | --- | --- | --- |
# | A, month 1 | A, B, C, D, E, F | nobody |
# | B, month 4 | B, C, F | D, E |
#
# At each death, a Cox model compares patients as they are *then*. Treatment is now a **[time-dependent covariate](../docs/glossary.md#time-dependent-covariate)**: one that can change during follow-up. Its value at each moment must use only what was known by then.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# | Patient | G | H | J | K | L |
# | --- | --- | --- | --- | --- | --- |
# | Treated from month | never | never | 3 | 4 | 9 |
# | Last month (+ is alive) | 2 | 6 | 8 | 10 | 14+ |
#
# How many are at risk in each group when H dies, and when J dies?

# %% tags=["answer", "with"]
answer = {"untreated at 6": "2", "treated at 6": "2", "untreated at 8": "1", "treated at 8": "2"}
check("15.t2", answer)

# %% [raw] tags=["key"]
# kind = "changing_groups"
# series = "2 6 8 10 14+"
# starts = ["never", "never", 3, 4, 9]
# times = [6, 8]
# layout = """
# | Death | At risk, untreated | At risk, treated |
# | --- | --- | --- |
# | H, month 6 | {untreated at 6} | {treated at 6} |
# | J, month 8 | {untreated at 8} | {treated at 8} |
# """
# hints = ["The patient who dies is at risk too.", "Has L been treated by month 6? By month 8?"]

# %% [markdown] tags=["solution"]
# **Solution.** At month 6, H and L are untreated, and J and K are treated. At month 8, L alone is untreated, and J and K are treated. That L will be treated at month 9 plays no part.

# %% [markdown] tags=["slide"]
# ## Second mend: a landmark
#
# Choose a time, the **[landmark](../docs/glossary.md#landmark-analysis)**, and compare from there.
#
# 1. Keep only the patients still being followed after it.
# 2. Group them by whether they have been treated *by then*.
# 3. Never move them again.
#
# Among patients A to F, a landmark at month 3 leaves out A, who has died. D and E, treated at months 2 and 3, are the treated group. B, C and F are not yet treated, and F stays with them although treated at month 5.

# %% [markdown]
# ## Explore: move the landmark
#
# These are the Stanford patients. The figure starts with no landmark, which is the flawed comparison. With a landmark, both curves start at 100% there.
#
# 1. Set the landmark to day 30. What is left of the gap?
# 2. Move it to day 10, and then to day 90. What goes wrong at each end?
# 3. Which day would you pick to make transplants look good? And to make them look bad?

# %% tags=["slide"]
cl.explore.landmark()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Day 30 keeps 79 patients and gives 1.05, with an interval of 0.61 to 1.83. The gap has gone.
#
# At day 10, 51 of the 73 "not yet" patients get a heart later, which blurs the comparison. At day 90, only 11 are left in that group, so the interval is wide.
#
# The ratio runs from 1.65 at day 20 to 0.49 at day 100, and every interval holds 1. So choose the landmark before you see the results. Its answer is only about patients who live that long.
#
# </details>

# %% [markdown] tags=["slide"]
# ## What Stanford's data show
#
# | Analysis | Hazard ratio | 95% interval |
# | --- | --- | --- |
# | Ever transplanted (flawed) | 0.27 | 0.17 to 0.43 |
# | Changing group on the day of transplant | 1.14 | 0.63 to 2.05 |
# | Landmark at day 30 | 1.05 | 0.61 to 1.83 |
#
# These data show no clear benefit. They do not rule one out: the intervals are wide.
#
# Neither mend removes [confounding](../docs/glossary.md#confounding). Doctors chose who got a heart, and when. And each ratio averages the operation's early danger with any later gain, as in lesson 13.

# %% [markdown]
# Deaths over person-time would have misled here, even with every wait counted as untreated: the rate ratio is 0.34. The hazard was highest in the first weeks, when most patients were waiting, so those weeks count against the untreated.
#
# None of this describes heart transplants today.

# %% [markdown] tags=["slide"]
# ## In code
#
# Patients A to F become nine rows. The only new test is `entry < t`.

# %% tags=["with"]
import numpy as np

# A to F while untreated, then D, E and F once treated
entry = np.array([0, 0, 0, 0, 0, 0, 2, 3, 5])
time = np.array([1, 4, 5, 2, 3, 5, 7, 9, 14])
event = np.array([1, 1, 0, 0, 0, 0, 1, 1, 0])
treated = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1])

for t in time[event == 1]:
    at_risk = (entry < t) & (time >= t)
    on_treatment = treated[at_risk].sum()
    print(f"month {t}: {at_risk.sum() - on_treatment} untreated, {on_treatment} treated")

# %% [markdown] tags=["slide"]
# Given `entry`, the library counts the same patients at risk.

# %% tags=["with"]
six = cl.Cohort(time, event, group=treated, entry=entry)
for name, group in zip(["untreated", "treated"], six.groups.values(), strict=True):
    print(name, cl.kaplan_meier(group).at_risk([1, 4, 7, 9]))

# %% [markdown] tags=["slide"]
# Stanford's table is ready made, with a row for each spell before and after a transplant.

# %% tags=["with"]
spells = cl.datasets.stanford_heart()
cl.hazard_ratio(spells)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 15b: Each comparison measures survival from the day of surgery. Which has immortal time?
# + Finished six months of chemotherapy, against did not | Nobody who finished can have died in the first six months.
# - Randomised on that day to chemotherapy, against not | The groups are known when the clock starts. A patient who dies before the first dose stays in their arm.
# - Smoked before surgery, against did not | That may be confounded. But it is known when the clock starts, so no time is immortal.

# %% [raw] tags=["quiz", "slide"]
# 15c: A study sets its landmark at month 6. One patient starts the drug at month 8, and dies at month 20. Where do they count?
# + With the untreated, until month 20 | Groups are fixed by what is known at the landmark.
# - With the treated | That uses the future again. Months 6 to 8 would be immortal. | wait_as_treated
# - Nowhere: they are left out | That uses the future too. It removes from the untreated only people who lived long enough to start. | treated_later_dropped

# %% [raw] tags=["quiz", "slide"]
# 15d: A study of a million patients compares "ever took the drug" with "never", from diagnosis. It adjusts for age, sex and stage. Is the immortal time dealt with?
# + No, the waiting time is still in the wrong group | Only a change in how time is counted mends it.
# - Yes, by the adjustment | Adjusting compares like with like at diagnosis. Among identical patients, those who die early still miss the drug.
# - Yes, by the size of the study | More patients give a narrower interval around the same wrong value.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Never fix patients' groups by something that happens after their clock starts. It can make a useless treatment look good.
# 2. Count the wait as untreated: let patients change group, or compare from a landmark chosen beforehand.
# 3. With late entry, a patient is at risk only after entering.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both take a row for each spell, and give a hazard ratio of 1.14.
#
# In Python:
#
# ```python
# import pandas as pd
# from lifelines import CoxPHFitter
#
# data = pd.DataFrame({"entry": spells.entry, "time": spells.time, "event": spells.event, "heart": spells.group_index})
# print(CoxPHFitter().fit(data, "time", "event", entry_col="entry").hazard_ratios_["heart"])
# ```
#
# In R:
#
# ```r
# library(survival)
# exp(coef(coxph(Surv(start, stop, event) ~ transplant, data = heart)))
# ```
#
# ### Sources
#
# The data are from Crowley and Hu, *Journal of the American Statistical Association*, 1977, by way of R's survival package (T. Therneau; LGPL 2 or later). One patient died on the day of transplant; as in R, that transplant is set half a day earlier. Gail pointed out the bias in early transplant reports (*Annals of Internal Medicine*, 1972). The landmark method is from Anderson, Cain and Gelber (*Journal of Clinical Oncology*, 1983). Suissa describes the bias in studies of drugs (*American Journal of Epidemiology*, 2008). The sugar pill and the lettered patients are invented.
#
# **Next:** [the exercises](../exercises/15_immortal_time.ipynb), then [16. Is the prediction right?](16_calibration.ipynb)

# %% tags=["pins"]
waits = cl.datasets.records("stanford_heart")["transplant_day"]
ever, from_day_30 = cl.datasets.stanford_heart("ever"), cl.datasets.stanford_heart(30)
flawed, changing, day_30 = (cl.hazard_ratio(cohort) for cohort in (ever, spells, from_day_30))
landmarks = {day: cl.hazard_ratio(cl.datasets.stanford_heart(day)) for day in range(10, 101, 10)}
assert all(ratio.lower < 1 < ratio.upper for ratio in landmarks.values())
before, after = (part.n_events / np.sum(part.time - part.entry) for part in spells.groups.values())
months = [np.sum((time - entry)[treated == arm]) for arm in (0, 1)]
registry = cl.Cohort([2, *[5] * 9], [1, *[0] * 9], entry=[0, 0, *[3] * 8])
assert [cl.kaplan_meier(arm).at_risk([1, 4, 7, 9]).tolist() for arm in six.groups.values()] == [
    [6, 3, 0, 0],
    [0, 2, 3, 2],
]
PINS = [
    ("1/2", cl.kaplan_meier(registry).survival_at(2)),
    ("9/10", cl.kaplan_meier(cl.Cohort(registry.time, registry.event)).survival_at(2)),
    ("103", len(ever)),
    ("69", np.isfinite(waits).sum()),
    *zip(["0.27", "0.17", "0.43"], [flawed.estimate, flawed.lower, flawed.upper], strict=True),
    *zip(["1.14", "0.63", "2.05"], [changing.estimate, changing.lower, changing.upper], strict=True),
    *zip(["1.05", "0.61", "1.83"], [day_30.estimate, day_30.lower, day_30.upper], strict=True),
    ("79", len(from_day_30)),
    ("1.65", max(ratio.estimate for ratio in landmarks.values())),
    ("1.65", landmarks[20].estimate),
    ("0.49", min(ratio.estimate for ratio in landmarks.values())),
    ("0.49", landmarks[100].estimate),
    ("0.34", after / before),
    ("20", months[0]),
    ("20", months[1]),
    ("2/20", 2 / months[1]),
    ("2/30", 2 / (7 + 9 + 14)),
    ("0.33", (2 / 30) / (2 / 10)),
    ("0.50", (2 / 20) / (2 / 10)),
    ("1.00", months[0] / months[1]),
    ("24", 2 + 6 + 3 + 4 + 9),
    ("16", 5 + 6 + 5),
    ("2/24", 2 / 24),
    ("2/16", 2 / 16),
    ("1.5", (2 / 16) / (2 / 24)),
    ("0.25", (2 / (8 + 10 + 14)) / (2 / (2 + 6))),
]
SAYS = [
    ("0.45", cl.explore.useless_pill, {"wait": 12}),
    ("0.82", cl.explore.useless_pill, {"wait": 12, "counted": "left out"}),
    ("51 73", cl.explore.landmark, {"at": 10}),
    ("11", cl.explore.landmark, {"at": 90}),
]
GIVEN = "1967 1974 13 15 4,000 14 30 90 100 100%"
PEERS = "1.14"
