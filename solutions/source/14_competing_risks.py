# %% [markdown]
# # Competing risks

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 14.1 Count it first
#
# A study follows 200 people with kidney disease, and loses none. In the first year 80 die. In the second year, 30 of the rest begin dialysis.
#
# What share have begun dialysis by two years? What does 1 − Kaplan-Meier say, if the deaths are censored?

# %% tags=["answer"]
answer = {
    "real": "0.15",
    "censoring deaths": "0.25",
}
check("14.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {real = 0.15, "censoring deaths" = 0.25}
# labels = {real = "Share who began dialysis", "censoring deaths" = "1 − Kaplan-Meier"}
# wrong.competing_as_censored = {real = 0.25}
# wrong.competing_as_event = {real = 0.55}
# wrong.censored_kept_at_risk = {"censoring deaths" = 0.15}
# hints = ["With nobody lost, the real share is a plain count out of everyone.", "Kaplan-Meier divides by those still at risk in the second year."]

# %% [markdown] tags=["solution"]
# **Solution.** The real share is 30/200 = 0.15. Kaplan-Meier has 120 at risk, so it says 30/120 = 0.25. That would be 50 people: the 30 real ones, and a quarter of the 80 dead. A planner who used it would buy too many machines.

# %% [markdown]
# ## 14.2 Fill in the table
#
# Twenty patients had a bone marrow transplant. The event is relapse, and death without relapse competes with it. The numbers at risk allow for some censoring.
#
# Find the cumulative incidence of relapse, F, and the event-free share after each row.

# %% tags=["answer"]
answer = {
    "F(3)": "0.10",
    "S(3)": "0.70",
    "F(8)": "0.24",
    "S(8)": "0.35",
    "F(12)": "0.38",
    "S(12)": "0.21",
}
check("14.2", answer)

# %% [raw] tags=["key"]
# kind = "cumulative_incidence"
# events = [3, 3, 8, 8, 12, 12]
# competing = [3, 3, 3, 3, 8, 8, 8]
# censored = [5, 5, 5, 5, 14, 14, 14]
# times = [3, 8, 12]
# event_free = true
# layout = """
# | Month | At risk | Relapse | Die | F | Event-free after |
# | --- | --- | --- | --- | --- | --- |
# | 3 | 20 | 2 | 4 | {F(3)} | {S(3)} |
# | 8 | 10 | 2 | 3 | {F(8)} | {S(8)} |
# | 12 | 5 | 2 | 0 | {F(12)} | {S(12)} |
# """
# hints = ["Before month 3, F is 0 and the event-free share is 1.", "Add to F the event-free share from the row above, times relapses over at risk.", "Relapses and deaths both lower the event-free share."]

# %% [markdown] tags=["solution"]
# **Solution.**
#
# | Month | F | Event-free after |
# | --- | --- | --- |
# | 3 | 1 × 2/20 = 0.10 | 14/20 = 0.70 |
# | 8 | 0.10 + 0.70 × 2/10 = 0.24 | 0.70 × 5/10 = 0.35 |
# | 12 | 0.24 + 0.35 × 2/5 = 0.38 | 0.35 × 3/5 = 0.21 |
#
# The rest, 1 − 0.38 − 0.21 = 0.41, died without relapse.

# %% [markdown]
# ## 14.3 From the raw times
#
# Eight patients had a hip replaced. These are the years until the first thing that happened to each.
#
# - Second operation: **2, 6, 9**
# - Died first: **1, 4**
# - Censored: **3+, 6+, 12+**
#
# Find the cumulative incidence of a second operation at years 2, 6 and 9.

# %% tags=["answer"]
answer = {
    "F(2)": "0.125",
    "F(6)": "0.275",
    "F(9)": "0.50",
}
check("14.3", answer)

# %% [raw] tags=["key"]
# kind = "cumulative_incidence"
# events = [2, 6, 9]
# competing = [1, 4]
# censored = [3, 6, 12]
# times = [2, 6, 9]
# hints = ["Put all eight times in one ordered list. Make a row for each operation and each death.", "Keep a column for the event-free share. The deaths change it, though they add nothing to F.", "The patient censored at year 6 is still at risk at year 6."]

# %% [markdown] tags=["solution"]
# **Solution.**
#
# | Year | At risk | F | Event-free after |
# | --- | --- | --- | --- |
# | 1 | 8 | 0 | 0.875 |
# | 2 | 7 | 0.875 × 1/7 = 0.125 | 0.75 |
# | 4 | 5 | 0.125 | 0.60 |
# | 6 | 4 | 0.125 + 0.60 × 1/4 = 0.275 | 0.45 |
# | 9 | 2 | 0.275 + 0.45 × 1/2 = 0.50 | 0.225 |
#
# The plain count, 3/8, is too low because it ignores the censoring. 1 − Kaplan-Meier, 0.68, is too high.

# %% [markdown]
# ## 14.4 Read a drawn curve
#
# This is Kaplan-Meier for the people with MGUS, with **either** progression or death counted as the event.

# %%
cl.explore.curves(
    cl.datasets.mgus2().combine_events(),
    end=240,
    alt="Event-free survival in MGUS. It falls steadily, through 47% at 100 months and 22.5% at 200.",
)

# %% [markdown]
# By 200 months, the cumulative incidence of progression is 9%. About what share have died without progressing?
#
# - **a.** 13%
# - **b.** 68%
# - **c.** 78%
# - **d.** 91%

# %% tags=["answer"]
answer = "b"
check("14.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "You took 9% from the curve's height. The height is those who are still event-free."
# replies.b = "The three states add up to 100%."
# replies.c = "That is everyone who has had either event. Some of them progressed."
# replies.d = "That is everyone who has not progressed. Many of them are alive and well."
# mistakes.c = "competing_as_event"
# hints = ["Read the curve's height at 200 months. Which state is that?", "Everyone is event-free, has progressed, or died first."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** The curve says that 22.5% are event-free, so 77.5% have had one event or the other. Take away the 9% who progressed, and about 68% died first.

# %% [markdown]
# ## 14.5 Find the slip
#
# A paper on elderly men with prostate cancer says: "By 15 years, the Kaplan-Meier risk of death was 45% from the cancer and 70% from other causes." What is wrong?
#
# - **a.** Nothing. The two risks are separate.
# - **b.** The arithmetic, since Kaplan-Meier cannot give such numbers.
# - **c.** Only the 70% is too high, since it is the commoner event.
# - **d.** Each estimate censored the other kind of death, so both overstate the real share.

# %% tags=["answer"]
answer = "d"
check("14.5", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "Add them up. Each man dies once."
# replies.b = "It can, as it did for the lesson's ten people. The sums are right, and the method is wrong."
# replies.c = "Each kind of death competes with the other. The commoner one does more harm to the other's estimate."
# replies.d = "Cumulative incidences would add up to the share who died of anything."
# mistakes.a = "competing_as_censored"
# hints = ["What share of the men died, by this account?", "What did each estimate do with the other kind of death?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** The two add up to 115%. Each lets men who died of one cause go on to die of the other. The paper should give two cumulative incidences, which add up to 1 minus overall survival.

# %% [markdown]
# ## 14.6 Two rates, one risk
#
# When both hazards are constant, those who have an event divide between the two kinds in proportion to the hazards. In the end, everyone has one or the other.
#
# The hazard of a stroke is 0.02 a year in two groups. The hazard of dying first is 0.03 in the younger and 0.18 in the older. What share of each group ever have a stroke? What is the cause-specific hazard ratio for stroke?

# %% tags=["answer"]
answer = {
    "younger": "0.40",
    "older": "0.10",
    "ratio": "1.00",
}
check("14.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {younger = 0.4, older = 0.1, ratio = 1}
# forms = {ratio = "number"}
# labels = {younger = "Younger: ever have a stroke", older = "Older: ever have a stroke", ratio = "Hazard ratio, older over younger"}
# wrong.cause_specific_as_risk = {ratio = 0.25}
# wrong.competing_as_censored = {younger = 1, older = 1}
# hints = ["For the younger, the two hazards add up to 0.05. What share of that is stroke?", "The hazard ratio uses only the two hazards of stroke."]

# %% [markdown] tags=["solution"]
# **Solution.** Among the younger it is 0.02/0.05 = 0.40, and among the older 0.02/0.20 = 0.10. The hazard ratio is 0.02/0.02 = 1.00. So the same rate gives a quarter of the risk. 1 − Kaplan-Meier would head for 100% in both groups.

# %% [markdown]
# ## 14.7 Read a paper's table
#
# A trial compares an intensive treatment for leukaemia with the standard one.
#
# | Event | Cause-specific hazard ratio (95% interval) | By 5 years: intensive | Standard |
# | --- | --- | --- | --- |
# | Relapse | 1.00 (0.82 to 1.22) | 30% | 37% |
# | Death without relapse | 3.50 (2.60 to 4.70) | 40% | 14% |
#
# The percentages are cumulative incidences. The authors write that the intensive treatment "prevents relapse". Write two or three sentences in reply.

# %% tags=["answer"]
answer = """
Patients who were still well relapsed at the same rate in both arms. Fewer relapsed on the intensive
treatment because many more died first. Only 30% were alive without relapse at five years, against 49%.
"""
check("14.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["The rate of relapse among those still event-free looks the same in both arms.", "The incidence of relapse is lower because more patients died first.", "Alive without relapse at five years: 30% on the intensive treatment, against 49%."]
# hints = ["Compare what the hazard ratio and the incidences say about relapse.", "For each arm, work out the share who had neither event."]

# %% [markdown] tags=["solution"]
# **Solution.** There is no sign that the treatment slows relapse. Fewer patients relapse because far more die first. The event-free shares are 100% − 30% − 40% = 30% and 100% − 37% − 14% = 49%. On this endpoint the standard treatment is much the better. Ask for overall survival too.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("cumulative_incidence")
