# %% [markdown]
# # Reading a curve

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 3.1 Read off the heights
#
# This curve shows the weeks until ten patients had their next migraine.

# %%
cl.explore.curves(
    cl.Cohort.parse("2 2 3+ 4+ 4+ 5+ 6 10 13+ 16+", unit="weeks"),
    end=20,
    alt="A curve that falls to 80% at week 2, 60% at week 6 and 40% at week 10, and ends at week 16.",
)

# %% [markdown]
# Go up from the time to the curve, then across to the axis. The steps are at weeks 2, 6 and 10, and every height is a multiple of 10%. Read Ŝ(t) at weeks 4, 6, 9 and 20. Where the data give no estimate, type `unknown`.

# %% tags=["answer"]
answer = {
    4: "0.8",
    6: "0.6",
    9: "0.6",
    20: "unknown",
}
check("3.1", answer)

# %% [raw] tags=["key"]
# kind = "survival_at"
# series = "2 2 3+ 4+ 4+ 5+ 6 10 13+ 16+"
# times = [4, 6, 9, 20]
# hints = ["The ticks are censorings. The curve does not move at them.", "There is a step at week 6. Have those events happened, for someone who asks about getting past week 6?", "How long was the longest follow-up?"]

# %% [markdown] tags=["solution"]
# **Solution.** The curve is at 0.8 from week 2 until week 6. At a step, read the lower value, so Ŝ(6) is 0.8 × 3/4 = 0.6. It is still there at week 9. Follow-up ends at week 16 with patients still event-free, so the data say nothing about week 20.

# %% [markdown]
# ## 3.2 The median
#
# These are the months to death for ten patients.
#
# **1, 3+, 4+, 6, 7+, 9, 12, 14+, 18+, 21+**
#
# Work the curve until it first falls to one half or below. That time is the median. Give it in months, or type `not reached`.

# %% tags=["answer"]
answer = "12"
check("3.2", answer)

# %% [raw] tags=["key"]
# kind = "median"
# series = "1 3+ 4+ 6 7+ 9 12 14+ 18+ 21+"
# unit = "months"
# hints = ["The median is not the middle of the list, because some of the times are only lower limits.", "Make the Kaplan-Meier table, and stop at the first row that is 0.5 or less."]

# %% [markdown] tags=["solution"]
# **Solution.** The curve falls to 0.9, then 0.9 × 6/7 = 0.771, then 0.771 × 4/5 = 0.617. At month 12 it reaches 0.617 × 3/4 = 0.463, so the median is 12 months. Only four of the ten were seen to die. The curve allows for the deaths that censoring hid.

# %% [markdown]
# ## 3.3 Another median
#
# Find the median for these eight patients. Give the median in months, or type `not reached`.
#
# **2, 5, 6+, 9, 11+, 13+, 15+, 20+**

# %% tags=["answer"]
answer = "not reached"
check("3.3", answer)

# %% [raw] tags=["key"]
# kind = "median"
# series = "2 5 6+ 9 11+ 13+ 15+ 20+"
# unit = "months"
# hints = ["There are three steps. Work out the height after each.", "What do the last four patients do to the height?"]

# %% [markdown] tags=["solution"]
# **Solution.** After the last death the curve is at 7/8 × 6/7 × 4/5 = 0.6, and it stays there until follow-up ends. It never reaches one half. Report "median not reached", and give survival at a stated time in its place.

# %% [markdown]
# ## 3.4 The numbers under the curve
#
# A study began with 200 patients. Under year 8, its figure shows 5 at risk and 85 events. The curve there is at 0.40.
#
# How many patients were censored before year 8? And if one of the 5 now dies, what is the curve's new height?

# %% tags=["answer"]
answer = {
    "censored": "110",
    "new height": "0.32",
}
check("3.4", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {censored = 110, "new height" = 0.32}
# forms = {censored = "people"}
# wrong.risk_for_survival = {"new height" = 0.68}
# wrong.not_multiplied = {"new height" = 0.8}
# wrong.drop_as_share_at_risk = {"new height" = 0.2}
# wrong.at_risk_stays_n = {"new height" = [0.398, 0.395]}
# hints = ["Every patient is at risk, or has had the event, or has been censored.", "The factor depends on how many are at risk now, not on how many began."]

# %% [markdown] tags=["solution"]
# **Solution.** The three counts add up to everyone, so 200 − 5 − 85 = 110 were censored. The death takes the curve to 0.40 × 4/5 = 0.32. One patient moves it by 8 percentage points. At the start of the study, one patient moved it by half a point.

# %% [markdown]
# ## 3.5 A flat tail
#
# In a study of 150 patients, the curve is level at 35% from year 6 to year 10. Four patients are at risk at year 6, and one at year 10. The authors write that 35% of patients are cured. What is the best response?
#
# - **a.** Agree, since nobody had the event for four years.
# - **b.** Agree, since 150 patients is a fair sample.
# - **c.** Disagree, since a correct curve always falls to 0.
# - **d.** Disagree, since so few patients could easily show no event even if the risk went on.

# %% tags=["answer"]
answer = "d"
check("3.5", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "Nobody out of how many? Look at the numbers at risk."
# replies.b = "The early part of the curve rests on 150 patients. Ask what the flat part rests on."
# replies.c = "A curve ends above 0 whenever the longest time is censored. That is no error."
# replies.d = "A flat tail can mean little risk, or few people to show it."
# hints = ["A curve can only step down when someone under observation has the event.", "Suppose that one in ten relapsed each year. How many relapses would you expect among these few?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** At most four people were watched in those years. With a 10% risk each year, even four people followed throughout would all stay event-free about one time in five. The confidence band does not widen along a flat stretch either, so read the numbers at risk.

# %% [markdown]
# ## 3.6 A narrower interval
#
# A study of 100 patients puts five-year survival at 50%, with a 95% interval of about 40% to 60%. With the same kind of patients and follow-up, about how many would give 45% to 55%?
#
# - **a.** 150
# - **b.** 200
# - **c.** 400
# - **d.** No number would. The width depends only on the censoring.

# %% tags=["answer"]
answer = "c"
check("3.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "That would take less than a fifth off the width."
# replies.b = "The width does not fall in proportion to the number of patients. It falls more slowly."
# replies.c = "The width falls with the square root of the sample size."
# replies.d = "Censoring does widen the interval, but more patients narrow it."
# hints = ["The new interval is half as wide.", "A standard error is proportional to 1/√n."]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** To halve the width you must double √n, which takes 4 × 100 = 400 patients. The same rule explains why the band is wide where few remain at risk.

# %% [markdown]
# ## 3.7 A life table
#
# A registry reports its patients only by year.
#
# | Year | Entering | Deaths | Censored |
# | --- | --- | --- | --- |
# | 1 | 20 | 3 | 4 |
# | 2 | 13 | 3 | 2 |
# | 3 | 8 | 2 | 4 |
#
# Use the life-table method to estimate survival to the end of each year.

# %% tags=["answer"]
answer = {
    1: "0.83",
    2: "0.63",
    3: "0.42",
}
check("3.7", answer)

# %% [raw] tags=["key"]
# kind = "life_table"
# series = "0.5 0.5 0.5 0.5+ 0.5+ 0.5+ 0.5+ 1.5 1.5 1.5 1.5+ 1.5+ 2.5 2.5 2.5+ 2.5+ 2.5+ 2.5+ 3.5+ 3.5+"
# width = 1
# intervals = 3
# labels = {1 = "End of year 1", 2 = "End of year 2", 3 = "End of year 3"}
# hints = ["We do not know when in the year the censored left. On average, they were at risk for half of it.", "At risk = entering − censored/2. Then multiply the factors as in Kaplan-Meier."]

# %% [markdown] tags=["solution"]
# **Solution.** The numbers at risk are 20 − 4/2 = 18, then 13 − 2/2 = 12, then 8 − 4/2 = 6. Survival is 15/18 = 0.833 after one year, 15/18 × 9/12 = 0.625 after two, and 0.625 × 4/6 = 0.417 after three. With exact times, Kaplan-Meier needs no such guess about the censored.

# %% [markdown]
# ## 3.8 Say it to a patient
#
# In a study of people like your patient, median survival was 26 months. Five-year survival was 30% (95% interval 22% to 39%). She asks: "So I have 26 months?" Answer her in two or three sentences.

# %% tags=["answer"]
answer = """
No. About half of the people in the study lived longer than 26 months,
some much longer, and half lived less. About three in ten were alive
after five years, though the true figure may be two or four in ten.
The study cannot tell us where you will fall.
"""
check("3.8", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["The median is a halfway point, not a forecast: half live longer.", "The five-year figure shows how wide the spread is, and is clearest as people out of ten.", "The interval is our doubt about the group's rate. It is not a range for her own time."]
# hints = ["What share of the patients outlived the median?", "Turn the percentages into people out of ten."]

# %% [markdown] tags=["solution"]
# **Solution.** A curve describes a spread of times, and the median is one point on it. A second point, further out, shows the spread better than any caveat. Keep two kinds of doubt apart: patients differ from each other, and the study's figures are themselves estimates.

# %% [markdown]
# ## 3.9 Two real curves
#
# These are 686 women with breast cancer, in two risk groups. The event is recurrence or death.

# %%
cl.explore.curves(
    cl.datasets.gbsg(),
    end=2500,
    alt="The high-risk curve crosses 50% at day 855, with well over 69 women at risk. The low-risk curve crosses "
    "it at day 2,372. That group has 68 women at risk at day 2,000, and 6 at day 2,500.",
)

# %% [markdown]
# Go across from 50% to each curve, and then down to the numbers at risk. Which statement is sound?
#
# - **a.** The high-risk median is about 850 days. The low-risk median is beyond 2,000 days, and just as sure.
# - **b.** The high-risk median is about 850 days. The low-risk median is beyond 2,000 days, but rests on few women.
# - **c.** The high-risk median is about 850 days. The low-risk group has none, since fewer than half of them had the event.
# - **d.** Both medians are about 1,250 days, the middle of follow-up.

# %% tags=["answer"]
answer = "b"
check("3.9", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# mistakes = {c = "median_needs_half_dead", d = "median_of_times"}
# replies.a = "Compare the width of the band, and the numbers at risk, at the two crossings."
# replies.b = "The low-risk curve reaches one half only in its thin tail."
# replies.c = "Fewer than half were seen to have it. But does the curve get down to 50%?"
# replies.d = "A median is read from the height of a curve, and each curve has its own."
# hints = ["A median is the time at which a curve first reaches 50%.", "How many low-risk women are still at risk when their curve gets there?"]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** The high-risk curve crosses one half at 855 days, where its band is narrow. The low-risk curve does so at 2,372 days. Only 68 of its 472 women were still at risk at day 2,000, and 6 at day 2,500. One event more or fewer could move that median by months.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("reading_a_curve")

# %%
cl.explore.practice("life_table")
