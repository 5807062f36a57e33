# %% [markdown]
# # Kaplan-Meier by hand

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 2.1 Count who is at risk
#
# Ten patients were followed after a kidney transplant. These are the months until the graft failed.
#
# **1, 3+, 4, 4, 6+, 7, 7+, 9, 12+, 13**
#
# N(t) is the number followed for t or longer. Everyone was followed for at least a month, so N(1) is ten. Find N(4), N(7) and N(9).

# %% tags=["answer"]
answer = {
    4: "8",
    7: "5",
    9: "3",
}
check("2.1", answer)

# %% [raw] tags=["key"]
# kind = "at_risk"
# series = "1 3+ 4 4 6+ 7 7+ 9 12+ 13"
# times = [4, 7, 9]
# hints = ["Cover every time that is smaller than t, and count what is left.", "The plus makes no difference to this count. Times equal to t are included."]

# %% [markdown] tags=["solution"]
# **Solution.** By month 4, the patients with times 1 and 3+ have gone, which leaves 8. By month 7 both 4s and 6+ have gone too, which leaves 5. That count includes 7+, who was seen with a working graft at month 7. At month 9 there remain 9, 12+ and 13, so 3.

# %% [markdown]
# ## 2.2 Multiply up
#
# Take the same patients: **1, 3+, 4, 4, 6+, 7, 7+, 9, 12+, 13**. At each event time,
#
# $$\hat S(t) = \hat S(\text{previous event time}) \times \frac{N(t) - E(t)}{N(t)}$$
#
# The curve starts at 1. Fill in the table. You can check a few rows before you do the rest.

# %% tags=["answer"]
answer = {
    1: "0.90",
    4: "0.68",
    7: "0.54",
    9: "0.36",
    13: "0",
}
check("2.2", answer)

# %% [raw] tags=["key"]
# kind = "table"
# series = "1 3+ 4 4 6+ 7 7+ 9 12+ 13"
# unit = "months"
# hints = ["At month 1, one graft fails among ten. What share get through?", "At month 4, E is 2. Find the share of N(4) who get through, and multiply it by your first row.", "At month 7, E counts only the time without a plus."]

# %% [markdown] tags=["solution"]
# **Solution.** The first factor is 9/10. At month 4 two of eight fail, so Ŝ(4) is 9/10 × 6/8 = 0.675. Then 0.675 × 4/5 = 0.54, and 0.54 × 2/3 = 0.36. At month 13 the only patient left has the event, so the last factor is 0 and the curve reaches the floor.

# %% tags=["solution"]
cl.kaplan_meier(cl.Cohort.parse("1 3+ 4 4 6+ 7 7+ 9 12+ 13")).working

# %% [markdown]
# ## 2.3 A table of your own
#
# Eight patients left hospital after treatment for heart failure. These are the weeks until they were readmitted.
#
# **2, 2, 5+, 6, 8+, 8, 11, 14+**
#
# Fill in the table, and watch your curve take shape.

# %% tags=["answer"]
answer = {
    2: "3/4",
    6: "3/5",
    8: "9/20",
    11: "9/40",
}
check("2.3", answer)

# %% [raw] tags=["key"]
# kind = "table"
# series = "2 2 5+ 6 8+ 8 11 14+"
# unit = "weeks"
# hints = ["The two events at week 2 make one row.", "8+ is written before 8, but the order of writing does not matter. At a tie the event comes first."]

# %% [markdown] tags=["solution"]
# **Solution.** The numbers at risk are 8, 5, 4 and 2. The catch is week 8, where 8+ is still at risk, so the factor is 3/4. The last patient is censored, so the curve ends above 0, at 9/40 = 0.225.

# %% tags=["solution"]
cl.kaplan_meier(cl.Cohort.parse("2 2 5+ 6 8+ 8 11 14+")).working

# %% [markdown]
# ## 2.4 Find the slip
#
# A classmate works the times **3, 5+, 8, 10, 12+** like this.
#
# | t | N(t) | E(t) | Ŝ(t) |
# | --- | --- | --- | --- |
# | 3 | 5 | 1 | 0.80 |
# | 8 | 4 | 1 | 0.60 |
# | 10 | 3 | 1 | 0.40 |
#
# What went wrong?
#
# - **a.** There should be a step at time 5.
# - **b.** The patient censored at time 5 was still counted as at risk afterwards.
# - **c.** The factors were not multiplied together.
# - **d.** Nothing. Three of five had the event, so the curve ends at 0.40.

# %% tags=["answer"]
answer = "b"
check("2.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# mistakes = {a = "step_at_censoring", d = "censored_kept_at_risk"}
# replies.a = "Nobody had the event at time 5. Only events make steps."
# replies.b = "Only three patients were followed for 8 or longer."
# replies.c = "They were: 0.80 × 3/4 is 0.60. Check what went into the factors."
# replies.d = "That plain share treats both censored patients as known to be event-free at time 10. Were they?"
# hints = ["Work the table yourself, and compare it column by column.", "Count the patients followed for 8 or longer."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** N(8) is 3 and N(10) is 2. So Ŝ(8) is 4/5 × 2/3 = 0.53 and Ŝ(10) is 4/5 × 2/3 × 1/2 = 0.27. Keeping censored patients at risk gives the plain share who were not seen to have the event, which is too hopeful.

# %% [markdown]
# ## 2.5 From the raw list
#
# These are the months to relapse for eleven patients, in the order that they joined a study.
#
# **9, 3+, 12, 5, 9+, 16+, 5, 1, 14, 7+, 9**
#
# Find the whole Kaplan-Meier curve. This time you choose the rows, so start each one with its time, t.

# %% tags=["answer"]
answer = """
1: 0.91
5: 0.71
9: 0.47
12: 0.31
14: 0.16
"""
check("2.5", answer)

# %% [raw] tags=["key"]
# kind = "table"
# series = "9 3+ 12 5 9+ 16+ 5 1 14 7+ 9"
# unit = "months"
# own_rows = true
# hints = ["Put the times in order first.", "You need one row for each different time without a plus.", "Three patients share month 9. How many of them are at risk, and how many are events?"]

# %% [markdown] tags=["solution"]
# **Solution.** In order, the times are 1, 3+, 5, 5, 7+, 9, 9, 9+, 12, 14, 16+. There are five event times. Month 9 has both kinds of tie: six are at risk, 9+ among them, and two relapse. The censorings at months 3, 7 and 16 need no row.

# %% tags=["solution"]
cl.kaplan_meier(cl.Cohort.parse("9 3+ 12 5 9+ 16+ 5 1 14 7+ 9")).working

# %% [markdown]
# ## 2.6 Work backwards
#
# A published curve drops from 0.60 to 0.45 at month 20. The paper says that three patients died that month. How many were at risk?

# %% tags=["answer"]
answer = "12"
check("2.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"at risk" = 12}
# forms = {"at risk" = "people"}
# wrong.drop_as_share_at_risk = {"at risk" = 20}
# wrong.event_not_at_risk = {"at risk" = 9}
# hints = ["What was the curve multiplied by at month 20?", "That factor is (N − E)/N. What share of those at risk died?"]

# %% [markdown] tags=["solution"]
# **Solution.** The factor is 0.45/0.60 = 3/4, so a quarter of those at risk died. Three is a quarter of 12. A step's size, compared with the height it falls from, tells you how many patients stand behind it.

# %% [markdown]
# ## 2.7 In code: the number at risk
#
# This task and the next need a little Python. They are optional: if you know none, go on to task 2.9.
#
# Finish the function. `time` is a NumPy array with a time for each patient, in no particular order. It will be tried on cohorts that you have not seen.


# %% tags=["answer"]
def at_risk(time, t):
    """The number of patients at risk at time t."""
    return (time >= t).sum()


check("2.7", at_risk)

# %% [raw] tags=["key"]
# kind = "function"
# trials = "at_risk"
# hints = ["A comparison such as time < 5 gives True or False for each patient.", "Put the comparison in brackets and add .sum() to count the Trues. Which comparison means t or longer?"]

# %% [markdown] tags=["solution"]
# **Solution.** The comparison marks everyone followed for t or longer, and the sum counts them. With `>` in place of `>=`, the patients who have the event at t would not be counted as at risk of it. The function needs no event column.

# %% [markdown]
# ## 2.8 In code: the estimator
#
# Now write Kaplan-Meier itself. `event` is an array with True for an event and False for a censoring. `t` can be any time within follow-up.


# %% tags=["answer"]
def survival(time, event, t):
    """The Kaplan-Meier estimate of survival beyond time t."""
    estimate = 1.0
    for step in set(time[event & (time <= t)]):
        n = (time >= step).sum()
        e = (event & (time == step)).sum()
        estimate = estimate * (n - e) / n
    return estimate


check("2.8", survival)

# %% [raw] tags=["key"]
# kind = "function"
# trials = "kaplan_meier"
# hints = ["Start with an estimate of 1, and loop over the different event times up to and including t.", "time[event] holds the event times, and set(...) keeps one of each.", "Inside the loop, count N as in task 2.7. E counts the patients with exactly that time and an event."]

# %% [markdown] tags=["solution"]
# **Solution.** The loop visits each event time up to t once, so tied events make one factor. The order does not matter, since the factors are only multiplied. Before the first event the loop has nothing to visit, and the estimate stays at 1.

# %% [markdown]
# ## 2.9 From the curve back to the patients
#
# Ten patients began this study. Each upright tick is one censored patient. The ticks and the steps are all that you need: lesson 3 explains the grey band and the counts underneath.

# %%
cl.explore.curves(
    cl.Cohort.parse("1 2+ 3+ 5+ 7 7 9+ 11 13+ 14+", unit="months"),
    end=15,
    alt="A curve that falls to 90% at month 1, 60% at month 7 and 40% at month 11. It has ticks at months 2, 3, 5,"
    " 9, 13 and 14.",
)

# %% [markdown]
# At month 7 the curve drops from 90% to 60%. How many were at risk then, and how many had the event?

# %% tags=["answer"]
answer = {
    "at risk": "6",
    "events": "2",
}
check("2.9", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"at risk" = 6, events = 2}
# forms = {"at risk" = "people", events = "people"}
# labels = {"at risk" = "N(7)", events = "E(7)"}
# wrong.censored_kept_at_risk = {"at risk" = 9, events = 3}
# wrong.at_risk_stays_n = {"at risk" = 10, events = 3}
# wrong.event_not_at_risk = {"at risk" = 4}
# wrong.ties_as_one = {events = 1}
# hints = ["The first step takes 10 points off the curve. How many patients is that? Then count the ticks before month 7.", "What share of its height does the curve lose at month 7? That share of those at risk had the event."]

# %% [markdown] tags=["solution"]
# **Solution.** One event and three censorings come before month 7, which leaves 10 − 1 − 3 = 6 at risk. The factor is 0.6/0.9 = 2/3, so a third of the six had the event: 2. Each of them moves the curve by 15 points, where the first patient moved it by 10.

# %% [markdown]
# ## More practice
#
# Each new problem has tied events, and an event tied with a censoring.

# %%
cl.explore.practice("kaplan_meier")
