# %% [markdown]
# # Time to an event

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 1.1 Start each patient's clock
#
# A study of survival after a heart attack opens at month 0 and closes at month 24. Patients join on the day of their attack.
#
# | Patient | Joins at month | What happens |
# | --- | --- | --- |
# | A | 2 | Dies at month 11 |
# | B | 5 | Is alive when the study closes |
# | C | 8 | Moves abroad at month 14 |
# | D | 13 | Dies at month 20 |
#
# Patient A was followed for 11 − 2 = 9 months. For how many months was each of the others followed?

# %% tags=["answer"]
answer = {
    "B": "19",
    "C": "6",
    "D": "7",
}
check("1.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {B = 19, C = 6, D = 7}
# forms = {B = "time", C = "time", D = "time"}
# unit = "months"
# layout = """
# | Patient | Months followed |
# | --- | --- |
# | A | 9 |
# | B | {B} |
# | C | {C} |
# | D | {D} |
# """
# wrong.calendar_time = {B = 24, C = 14, D = 20}
# lesson = "Only D's time ends in a death, so we write them as 19+, 6+ and 7."
# hints = ["Follow-up runs from joining to the event, or to the last contact.", "For B, the last contact is the day the study closes."]

# %% [markdown] tags=["solution"]
# **Solution.** B was followed for 24 − 5 = 19 months, C for 14 − 8 = 6 and D for 20 − 13 = 7. Only D's time ends in a death, so we write them as 19+, 6+ and 7. B and C are censored for different reasons, and the plus does not say which.

# %% [markdown]
# ## 1.2 What a plus says
#
# Three more patients have these times: E has **7**, F has **10+** and G has **14**. Which statement is certainly true?
#
# - **a.** F died before G did.
# - **b.** F lived longer than G.
# - **c.** F lived longer than E.
# - **d.** F cannot be compared with either.

# %% tags=["answer"]
answer = "c"
check("1.2", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "We saw no death for F. It may have come the next day, or thirty years on."
# replies.b = "Censored does not mean event-free for good. F may have died at month 11."
# replies.c = "F's time to death is unknown, but it has a lower limit."
# replies.d = "We watched F for ten months. Think about what did not happen in that time."
# hints = ["A plus marks the last time that the patient was seen, still without the event.", "Which statement is true whatever happened to F afterwards?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** A censored time is a lower limit. F was seen alive at month 10, so F outlived E. Whether F also outlived G is unknown. Every method in this course works by making the comparisons that can be made, and no others.

# %% [markdown]
# ## 1.3 Survival when everything is seen
#
# Ten patients were all followed until they died. These are their times in months.
#
# **1, 3, 4, 4, 6, 8, 9, 11, 12, 15**
#
# S(t) is the share who live *beyond* time t. Nine of the ten lived beyond month 2, so the estimate Ŝ(2) is 9/10. Find Ŝ(4), Ŝ(8) and Ŝ(10).

# %% tags=["answer"]
answer = {
    4: "6/10",
    8: "4/10",
    10: "3/10",
}
check("1.3", answer)

# %% [raw] tags=["key"]
# kind = "survival_at"
# series = "1 3 4 4 6 8 9 11 12 15"
# times = [4, 8, 10]
# hints = ["Count the times that are greater than t, and divide by the number of patients.", "A patient who died at month 4 did not live beyond month 4."]

# %% [markdown] tags=["solution"]
# **Solution.** Six times are greater than 4, four are greater than 8, and three are greater than 10. So the estimates are 6/10 = 0.6, 4/10 = 0.4 and 3/10 = 0.3. Those who die at t itself are not among the survivors. With no censoring, counting is all there is to it.

# %% [markdown]
# ## 1.4 Who is known at month 10?
#
# Ten other patients have these times to death, in months.
#
# **2, 3+, 4, 5+, 7+, 8, 11, 12+, 14+, 15+**
#
# Sort them by what we know about them at month 10. How many are of each kind?

# %% tags=["answer"]
answer = {
    "known dead": "3",
    "known alive": "4",
    "unknown": "3",
}
check("1.4", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"known dead" = 3, "known alive" = 4, unknown = 3}
# forms = {"known dead" = "people", "known alive" = "people", unknown = "people"}
# wrong.late_censoring_as_unknown = {"known alive" = 1, unknown = 6}
# wrong.censored_as_events = {"known dead" = 6, unknown = 0}
# hints = ["Go patient by patient. Was this one still being followed at month 10?", "A time greater than 10 means alive at month 10, with or without a plus."]

# %% [markdown] tags=["solution"]
# **Solution.** The patients with times 2, 4 and 8 are known dead. Those with 11, 12+, 14+ and 15+ were all seen alive after month 10. That leaves 3+, 5+ and 7+. Censoring hides a patient's state only at times after their last contact.

# %% [markdown]
# ## 1.5 Three shortcuts
#
# Take the patients of task 1.4 again: **2, 3+, 4, 5+, 7+, 8, 11, 12+, 14+, 15+**.
#
# Work out the survival beyond month 10 that each shortcut gives.

# %% tags=["answer"]
answer = {
    "drop": "4/7",
    "as dead": "4/10",
    "as alive": "7/10",
}
check("1.5", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {drop = 0.57142857, "as dead" = 0.4, "as alive" = 0.7}
# labels = {drop = "Leaving out the unknown", "as dead" = "Counting them as dead", "as alive" = "Counting them as alive"}
# wrong.risk_for_survival = {drop = 0.42857143, "as dead" = 0.6, "as alive" = 0.3}
# wrong.late_censoring_as_unknown = {drop = 0.25, "as dead" = [0.1, 0.4]}
# hints = ["Start from your three counts in task 1.4: dead, alive and unknown. Who does each shortcut count as alive?", "Dropping patients changes the number that you divide by."]

# %% [markdown] tags=["solution"]
# **Solution.** Dropping leaves seven patients, four of them alive: 4/7 = 0.57. Counting the unknown as dead gives 4/10 = 0.4, and as alive 7/10 = 0.7.
#
# The last two are the extremes: all the unknown patients died, or none did. Dropping falls between them but leans low, because it gives no credit for the months that 3+, 5+ and 7+ were seen to survive. Lesson 2's method does, and gives 0.63.

# %% [markdown]
# ## 1.6 Event or censoring?
#
# A study measures the time from surgery to **relapse or death, whichever comes first**. A patient relapses at month 9, moves away at month 15, and is later reported to have died at month 22. What is recorded?
#
# - **a.** 9
# - **b.** 9+
# - **c.** 15+
# - **d.** 22

# %% tags=["answer"]
answer = "a"
check("1.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "The clock stops at the first event that meets the study's definition."
# replies.b = "A plus says that the patient was still event-free. Read the study's definition of the event again."
# replies.c = "Censoring applies only to a patient who has not yet had the event."
# replies.d = "That would be the time in a study of death alone. This study defines its event differently."
# hints = ["The event is whatever the study says it is.", "Once the event has happened, nothing later changes the record."]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** The relapse is the event, so the time is 9, with no plus. The same patient would be 22 in a study of death. A survival time means nothing until its origin and its event are stated.

# %% [markdown]
# ## 1.7 Answer a colleague
#
# A colleague writes: "A third of our patients were still alive when the study closed, so we have no survival time for them. I will leave them out." Reply in two or three sentences. Say which way the result will be wrong, and why.

# %% tags=["answer"]
answer = """
Patients who live long are the most likely to be alive at the close, so
leaving them out keeps mainly the early deaths and makes survival look
too low. We do know that each lived at least as long as we followed them,
and the analysis should use that.
"""
check("1.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Those still alive are not a random third: long survivors are the most likely to be censored.", "Without them, survival comes out too low.", "A censored time is information, because it is a lower limit."]
# hints = ["Who is more likely to be alive at the close: a patient with a good outlook or a poor one?", "Compare the first shortcut of task 1.5 with the other two."]

# %% [markdown] tags=["solution"]
# **Solution.** Leaving patients out is harmless only if they are like those who remain. These patients are chosen by the very outcome under study. Everyone who remains has died, so the curve must fall to 0, however well the patients did.

# %% [markdown]
# ## 1.8 Your first curve
#
# Papers show the curve, not the list. This one is for ten patients who were all followed until they died. Each death takes it down by 10 percentage points. The shaded band shows how unsure it is, and lesson 3 explains that.

# %%
cl.explore.curves(
    cl.Cohort.parse("1 3 3 7 7 7 9 13 17 19", unit="months"),
    end=20,
    alt="A survival curve that falls to 90% at month 1, 70% at month 3, 40% at month 7, 30% at month 9, 20% at "
    "month 13, 10% at month 17 and 0 at month 19.",
)

# %% [markdown]
# Go up from a time to the curve, and then across to the axis. Read Ŝ(t) at months 6 and 12.

# %% tags=["answer"]
answer = {
    6: "0.7",
    12: "0.3",
}
check("1.8", answer)

# %% [raw] tags=["key"]
# kind = "survival_at"
# series = "1 3 3 7 7 7 9 13 17 19"
# times = [6, 12]
# hints = ["The curve is level between deaths. Find the level stretch above each time.", "Its height is the share who are still alive, and is a multiple of 10%."]

# %% [markdown] tags=["solution"]
# **Solution.** Three patients have died by month 6, so the curve stands at 7/10 = 0.7. Seven have died by month 12, which leaves 3/10 = 0.3. The risk of death is the distance from the curve up to 100%.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("shortcuts")
