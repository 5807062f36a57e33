# %% [markdown] tags=["slide"]
# # 14. Competing risks
#
# **MGUS**, monoclonal gammopathy of undetermined significance, is an abnormal protein in the blood. It causes no symptoms, but it can **progress** to a cancer such as myeloma.
#
# The Mayo Clinic followed 1,384 people with MGUS, whose median age was 72. Of these, 115 progressed and 860 died first. Treat those deaths as censored, and Kaplan-Meier stands at 79% after 20 years. So **1 − Kaplan-Meier** puts the risk of progression at 21%.
#
# **Do you tell your patient "one in five"?**

# %% [markdown]
# By the end you can work out a risk when another event can come first, and choose the method that answers your question. You need lessons 2 and 4, and lesson 12 for the last part. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Predict
#
# Someone who has died can never progress. Death is a [**competing event**](../docs/glossary.md#competing-event), or competing risk: it makes the event of interest impossible.

# %% [raw] tags=["predict", "with"]
# 14a: 1 − Kaplan-Meier says 21%. Of 100 such people, how many really progress within 20 years?
# + Fewer than 21 | Kaplan-Meier treats the dead as if they could still progress. The figure shows how much that adds.
# - About 21 | Kaplan-Meier allows for people who can still have the event, out of our sight. The dead cannot. | competing_as_censored
# - More than 21 | Death does not hide a later progression. It prevents it.

# %% [markdown]
# ## Explore: three states
#
# Everyone starts event-free, and can move once: to *progressed* or to *died first*. The dots are the study scaled to 100 people, and rounded. The solid curve, *cumulative incidence*, estimates the share who have really progressed. Its band is a 95% interval.
#
# 1. Move to 20 years. Count those who have progressed, and compare the two curves.
# 2. Some of the dead now have a ring. Add them to those who progressed. Which curve do you get?
# 3. Go on to 30 years. How many are left who could still progress?

# %% tags=["slide"]
cl.explore.three_states()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# By 20 years 10% have progressed, 72% have died first and 18% are event-free. So the risk is about one in ten (95% interval 8% to 12%), for a group with these ages.
#
# In lesson 2, a censored patient passed their share of the curve to those still followed. Censor a death, and that share goes on to "progress" too. The rings are these progressions after death. They turn 10% into 21%.
#
# By 30 years the two estimates are 13% and 42%, with under one in ten still event-free. Only three people were followed that long, so trust neither figure far.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Count it first
#
# Take ten people, and lose none. In the first year five die. In the second, one of the other five progresses.
#
# - **Counting:** one of the ten progressed. The risk is 10%.
# - **1 − Kaplan-Meier:** one of the five at risk progressed. It says 20%.
#
# The 1/5 is right for those who were still event-free. But they were only half of the people. So multiply: 1/2 × 1/5 = 10%.
#
# The event's [**cumulative incidence**](../docs/glossary.md#cumulative-incidence), F(t), is the share who have had it by time *t*, out of everyone who started.

# %% [markdown] tags=["slide"]
# ## Work it
#
# The same multiplication copes with censoring. Here are ten other people, in years.
#
# Progressed: **2, 5, 7**. Died first: **1, 1, 4**. Censored: **3+, 3+, 6+, 9+**.
#
# | Year | At risk | What happens | Progressed, F | Event-free after |
# | --- | --- | --- | --- | --- |
# | 1 | 10 | Two die | 0 | 8/10 = 0.8 |
# | 2 | 8 | One progresses | 0 + 0.8 × 1/8 = 0.1 | 0.8 × 7/8 = 0.7 |
# | 4 | 5 | One dies | still 0.1 | 0.7 × 4/5 = 0.56 |
#
# The event-free share is Kaplan-Meier with **both** kinds counted as events. A death adds nothing to F, but it leaves fewer who can progress. The two censored at year 3 only lower the number at risk.

# %% [markdown] tags=["slide"]
# At each time, some of the event-free share progresses. Add that to the cumulative incidence, F, starting from 0:
#
# $$F(t) = F(\text{before}) + \hat S(\text{before}) \times \frac{\text{progressions at } t}{N(t)}$$
#
# Ŝ is the event-free share, N(t) is the number at risk, and "before" means just before *t*. Papers call this the [**Aalen-Johansen estimate**](../docs/glossary.md#aalen-johansen-estimate). With no competing events it equals 1 − Kaplan-Meier.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# After year 4, F is 0.1 and 0.56 are event-free. Four people are left: **5, 6+, 7, 9+**. One progresses at year 5, and one at year 7. Fill in both rows.

# %% tags=["answer", "with"]
answer = {
    "F(5)": "0.24",
    "S(5)": "0.42",
    "F(7)": "0.45",
    "S(7)": "0.21",
}
check("14.t1", answer)

# %% [raw] tags=["key"]
# kind = "cumulative_incidence"
# events = [2, 5, 7]
# competing = [1, 1, 4]
# censored = [3, 3, 6, 9]
# times = [5, 7]
# event_free = true
# layout = """
# | Year | At risk | F | Event-free after |
# | --- | --- | --- | --- |
# | 4 | 5 | 0.1 | 0.56 |
# | 5 | 4 | {F(5)} | {S(5)} |
# | 7 | 2 | {F(7)} | {S(7)} |
# """
# hints = ["At year 5, one in four of the event-free share progresses. How much of everyone is that?", "Add that amount to F, and take the same amount from the event-free share."]

# %% [markdown] tags=["solution"]
# **Solution.** At year 5, 0.56 × 1/4 = 0.14 move from event-free to progressed. So F is 0.24, and 0.42 are event-free. At year 7, 0.42 × 1/2 = 0.21 move. So F is 0.45, and 0.21 are event-free.

# %% [markdown] tags=["slide"]
# ### The shares must add up
#
# Death has a cumulative incidence too, worked in the same way. Here are both for the same ten people, beside 1 − Kaplan-Meier, which censors the other event each time.
#
# <details><summary>Open this after your turn</summary>
#
# | At year 9 | Progressed | Died first | Event-free | Total |
# | --- | --- | --- | --- | --- |
# | Cumulative incidence | 45% | 34% | 21% | 100% |
# | 1 − Kaplan-Meier | 67% | 36% | 21% | 124% |
#
# The second row needs more people than there are. 1 − Kaplan-Meier is never below the cumulative incidence. The commoner the competing event, the more it overstates.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Rates and risks part company
#
# The [**cause-specific hazard**](../docs/glossary.md#cause-specific-hazard) of progression is its rate among those still event-free. Death has one too.

# %% [raw] tags=["predict", "with"]
# 14b: Groups A and B have the same cause-specific hazard of progression. But B dies of other causes faster. In which group do more people progress?
# + A | B's people have less time alive in which to progress.
# - Neither | The rate is the same, but it acts only on those still alive. Their numbers differ. | cause_specific_as_risk
# - B | They are sicker, but no more prone to progress. Only their death rate is higher.

# %% [markdown]
# ## Explore: raise only the competing rate
#
# These are true curves, with no chance error. In both groups, the hazard of progression is 0.05 a year.
#
# 1. Raise B's hazard of death to 0.20. What happens to the share of B who progress? And to 1 − Kaplan-Meier?
# 2. Lower it to 0. Which two curves meet?

# %% tags=["slide"]
cl.explore.competing_rate()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 0.20, only 20% of B progress in 20 years, against 50% of A. A poison would "prevent" progression in just this way. So always show the competing event too.
#
# 1 − Kaplan-Meier stays at 63%, because it depends on the hazard of progression alone. It is B's real risk only when nobody dies first.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Cause-specific hazard ratios
#
# To compare *rates*, fit a Cox model and censor the competing event. That is right here, because a hazard is only about those still at risk. Fit one model for each event. These ratios compare people with MGUS aged 70 or over with the younger ones. The percentages are cumulative incidences.
#
# | Event | Hazard ratio (95% interval) | Older, by 20 years | Younger, by 20 years |
# | --- | --- | --- | --- |
# | Progression | 1.18 (0.80 to 1.73) | 8% | 13% |
# | Death first | 3.28 (2.80 to 3.83) | 88% | 52% |
#
# Fewer of the older people progress, with no sign that their MGUS is slower. They die first. So the whole study's risk, one in ten, is too low for a younger patient, and too high for an older one.

# %% [markdown] tags=["slide"]
# ## Which question are you asking?
#
# | Question | Method |
# | --- | --- |
# | What is my chance of progressing? How many will need treatment? | Cumulative incidence |
# | Do some people progress at a faster rate? | Cause-specific hazard ratio |
# | What is my chance of being alive and well? | Kaplan-Meier, with either event counted: a [**combined endpoint**](../docs/glossary.md#combined-endpoint) |
# | How many would progress if nobody died first? | 1 − Kaplan-Meier, if you can defend it |

# %% [markdown]
# The last row is about an imagined world. It assumes that those who died would have progressed like those who lived, and the data cannot test that. The other three make no such assumption. Like every method here, they do need ordinary censoring to be independent, as in lesson 4.

# %% [markdown] tags=["slide"]
# ### Two more names in papers
#
# Papers also report a [**subdistribution hazard ratio**](../docs/glossary.md#subdistribution-hazard-ratio), from a **Fine-Gray model**. It tells you which way a covariate moves the cumulative incidence, whether through this event's rate or the competing one's. It is not a ratio of risks.
#
# For progression in the older people it is 0.61, where the cause-specific ratio was 1.18. Both are right. Reading 0.61 as "age slows the disease" is wrong.
#
# **Gray's test** compares cumulative incidence curves, where the log-rank test compares cause-specific hazards.

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

time = np.array([1, 1, 2, 3, 3, 4, 5, 6, 7, 9])
status = np.array([2, 2, 1, 0, 0, 2, 1, 0, 1, 0])  # 0 censored, 1 progressed, 2 died

event_free, incidence = 1.0, 0.0
for t in np.unique(time[status > 0]):
    at_risk, now = np.sum(time >= t), status[time == t]
    incidence += event_free * np.sum(now == 1) / at_risk
    event_free *= 1 - np.sum(now > 0) / at_risk
print(f"progressed {incidence:.2f}, event-free {event_free:.2f}")

# %% [markdown]
# Tell the library which value marks the competing event. It gives the same incidence, with a 95% interval. It also refuses to work out Kaplan-Meier for these patients, and says what to do instead.

# %% tags=["slide"]
ten = cl.Cohort(time, status, event_value=1, competing_value=2, unit="years")
cl.cumulative_incidence(ten).estimate_at(9)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 14c: A registry studies how many hip replacements need a second operation. Which of these is a competing event?
# + The patient dies with the first hip in place | No second operation can follow.
# - The patient moves abroad | The hip can still fail, out of sight. That is censoring.
# - The patient has a stroke, and recovers | A second operation is still possible. Keep following them.

# %% [raw] tags=["quiz", "with"]
# 14d: Deaths from other causes are wholly unrelated to relapse. Does 1 − Kaplan-Meier now give the share of patients who relapse?
# + No, it is still too high | Related or not, the dead do not relapse.
# - Yes, since the censoring is independent | Then it estimates the risk in a world with no such deaths. Real patients do die first. | competing_as_censored
# - No, it is now too low | It passes the shares of the dead to people who can still relapse. That can only raise it.

# %% [raw] tags=["quiz", "slide"]
# 14e: After a harsh new treatment, the cumulative incidence of relapse is lower. What do you ask to see next?
# + The cumulative incidence of death without relapse | Fewer relapses may mean only that more patients died first.
# - Nothing, since this method allows for deaths | It counts the relapses correctly. It does not say why there are fewer.
# - 1 − Kaplan-Meier for relapse | That censors the deaths, which are the very thing that you need to see.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. A censored patient can still have the event. After a competing event they cannot, so 1 − Kaplan-Meier overstates the risk.
# 2. Cumulative incidence adds up, at each time, the share still event-free times the share of them who have the event.
# 3. A risk depends on the rates of both events. Report both events.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give 0.10 for progression by 240 months in MGUS. lifelines breaks tied times at random, so its later decimals vary.
#
# In Python:
#
# ```python
# from lifelines import AalenJohansenFitter
#
# people = cl.datasets.mgus2()
# fit = AalenJohansenFitter(seed=1).fit(people.time, people.event + 2 * people.competing, event_of_interest=1)
# print(fit.predict(240))
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- with(mgus2, ifelse(pstat == 1, ptime, futime))
# status <- with(mgus2, factor(ifelse(pstat == 1, 1, 2 * death), 0:2, c("censored", "progressed", "died")))
# summary(survfit(Surv(time, status) ~ 1), times = 240)
# rows <- finegray(Surv(time, status) ~ age, mgus2, etype = "progressed")  # the Fine-Gray model
# exp(coef(coxph(Surv(fgstart, fgstop, fgstatus) ~ I(age >= 70), rows, weights = fgwt)))
# ```
#
# ### Sources
#
# The MGUS cohort is Robert Kyle's (Kyle et al., *New England Journal of Medicine* 346:564, 2002), by way of R's survival package. The estimate is Aalen and Johansen's (1978), and the model Fine and Gray's (1999). We chose the split at age 70 for teaching. The groups of ten, and groups A and B, are invented.
#
# **Next:** [the exercises](../exercises/14_competing_risks.ipynb), then [15. Immortal time](15_immortal_time.ipynb).

# %% tags=["pins"]
people = cl.datasets.mgus2()
age = people.covariates["age"].values
states = people.event + 2 * people.competing
progression, death = (
    cl.Cohort(people.time, states, (age >= 70).astype(int), event_value=first, competing_value=3 - first)
    for first in (1, 2)
)
died = cl.Cohort(time, status, event_value=2, competing_value=1)
naive = [1 - cl.kaplan_meier(each.censor_competing()).survival_at(9) for each in (ten, died)]
free, incidence = cl.kaplan_meier(ten.combine_events()), cl.cumulative_incidence(ten)
assert np.sum(people.time >= 360) == 3
PINS = [
    *zip(["1,384", "115", "860"], [len(people), people.n_events, people.n_competing], strict=True),
    ("72", np.median(age)),
    ("21", 100 * (1 - cl.kaplan_meier(people.censor_competing()).survival_at(240))),
    ("79%", cl.kaplan_meier(people.censor_competing()).survival_at(240)),
    ("18%", cl.kaplan_meier(people.combine_events()).survival_at(240)),
    *zip(["8%", "12%"], cl.cumulative_incidence(people).estimate_at(240)[1:], strict=True),
    ("0.10", cl.cumulative_incidence(people).incidence_at(240)),
    *zip(["0.8", "0.7", "0.56", "0.42", "0.21 21%"], free.survival_at([1, 2, 4, 5, 9]), strict=True),
    *zip(["0.1", "0.24", "0.45 45%"], incidence.incidence_at([2, 5, 9]), strict=True),
    ("0.14", 0.56 / 4),
    ("34%", cl.cumulative_incidence(died).incidence_at(9)),
    *zip(["67%", "36%"], naive, strict=True),
    ("124%", sum(naive) + free.survival_at(9)),
]
for printed, cohort in [("1.18 0.80 1.73 13% 8%", progression), ("3.28 2.80 3.83 52% 88%", death)]:
    fit = cl.hazard_ratio(cohort)
    risks = [cl.cumulative_incidence(group).incidence_at(240) for group in cohort.groups.values()]
    PINS += zip(printed.split(), [fit.estimate, fit.lower, fit.upper, *risks], strict=True)
SAYS = [
    ("10% 72% 21%", cl.explore.three_states, {"time": 20}),
    ("13% 42%", cl.explore.three_states, {"time": 30}),
    ("20% 50% 63%", cl.explore.competing_rate, {"death": 0.2}),
]
GIVEN = "14 20 30 70 100 100% 240 0.05 0.20 0.61"  # test_real_data_in_exercises.py has R check the last.
PEERS = "0.10"
