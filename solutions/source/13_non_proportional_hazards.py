# %% [markdown]
# # When hazards are not proportional

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 13.1 A ratio for each period
#
# A trial compares surgery with medicine. Within a period, take each hazard to be deaths divided by patient-years.
#
# | Period | Surgery | Medicine |
# | --- | --- | --- |
# | First year | 90 deaths in 450 patient-years | 48 in 480 |
# | Years 2 to 5 | 75 deaths in 1,500 patient-years | 150 in 1,500 |
#
# Find the hazard ratio, surgery over medicine, in each period. Then pool the periods, and find one ratio for all five years.

# %% tags=["answer"]
answer = {
    "early": "2.00",
    "late": "0.50",
    "pooled": "0.85",
}
check("13.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {early = 2, late = 0.5, pooled = [0.846154, 0.8, 0.85]}
# forms = {early = "number", late = "number", pooled = "number"}
# labels = {early = "First year", late = "Years 2 to 5", pooled = "All five years"}
# wrong.groups_swapped = {early = 0.5, late = 2, pooled = [1.181818, 1.176471]}
# wrong.ratios_averaged = {pooled = 1.25}
# hints = ["Find the four hazards first.", "To pool, add up each arm's deaths and its patient-years. Do not average the two ratios."]

# %% [markdown] tags=["solution"]
# **Solution.** In the first year it is 0.20/0.10 = 2.00, and later 0.05/0.10 = 0.50. Pooled, it is 165/1,950 over 198/1,980, which is 0.85. That figure is true of neither period. A trial that stopped after one year would have reported 2.00.

# %% [markdown]
# ## 13.2 The log-log check by hand
#
# A paper gives survival in two groups at two times.
#
# | Survival | Control | Exposed |
# | --- | --- | --- |
# | At 1 year | 0.80 | 0.41 |
# | At 5 years | 0.30 | 0.11 |
#
# The cumulative hazard is H = −log S. Use the natural log, the ln key. At each time, find the exposed group's H divided by the control group's. Keep three decimals in each H, and give the ratios to two.

# %% tags=["answer"]
answer = {
    "year 1": "4.00",
    "year 5": "1.83",
}
check("13.2", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"year 1" = [3.995626, 4, 4.045455], "year 5" = [1.833326, 1.833056, 1.841667]}
# forms = {"year 1" = "number", "year 5" = "number"}
# labels = {"year 1" = "Ratio at 1 year", "year 5" = "Ratio at 5 years"}
# wrong.cumulative_hazard_as_risk = {"year 1" = 2.95, "year 5" = 1.271429}
# wrong.survival_for_cumulative_hazard = {"year 1" = 0.5125, "year 5" = 0.366667}
# wrong.groups_swapped = {"year 1" = 0.250274, "year 5" = 0.545457}
# lesson = "Under proportional hazards the two would be the same, apart from chance."
# hints = ["For the control group at 1 year, H = −ln 0.80 = 0.223.", "Find the other three in the same way, then divide along each row."]

# %% [markdown] tags=["solution"]
# **Solution.** At 1 year it is 0.892/0.223 = 4.00. At 5 years it is 2.207/1.204 = 1.83. These are the gaps on a log-log plot, and they are closing. So the hazard ratio is falling. Between years 1 and 5 the two groups add 1.315 and 0.981 to H, a ratio of only 1.34.

# %% [markdown]
# ## 13.3 The area under a drawn curve
#
# Read the heights and widths from this curve. It steps down by 20 points each time, and only at even months.

# %%
cl.explore.curves(
    cl.Cohort.parse("2 6 8 12+ 12+", unit="months"),
    end=12,
    alt="A survival curve that falls to 80% at month 2, 60% at month 6 and 40% at month 8, and stays there to month 12.",
)

# %% [markdown]
# Find the restricted mean up to τ = 10 months.

# %% tags=["answer"]
answer = "7.2"
check("13.3", answer)

# %% [raw] tags=["key"]
# kind = "restricted_mean"
# series = "2 6 8 12+ 12+"
# tau = 10
# unit = "months"
# hints = ["Cut the area into rectangles, one for each level stretch.", "The first rectangle has height 1. The last ends at month 10, not where the curve does."]

# %% [markdown] tags=["solution"]
# **Solution.** The rectangles are 1 × 2, 0.8 × 4, 0.6 × 2 and 0.4 × 2. They add up to 2 + 3.2 + 1.2 + 0.8 = 7.2 months. The area above the curve, 2.8 months, is the average time lost to death in those ten.

# %% [markdown]
# ## 13.4 Two arms, from the raw times
#
# These are the months until death in a small trial.
#
# - Control: **3, 5+, 6, 10, 16+**
# - Treated: **1, 4+, 9+, 11, 15**
#
# Work out each arm's Kaplan-Meier curve, keeping three decimals. Then find the restricted means up to τ = 12, and their difference, to one decimal.

# %% tags=["answer"]
answer = {
    "control": "8.1",
    "treated": "9.4",
    "difference": "1.3",
}
check("13.4", answer)

# %% [raw] tags=["key"]
# kind = "restricted_mean"
# series = ["3 5+ 6 10 16+", "1 4+ 9+ 11 15"]
# tau = 12
# unit = "months"
# hints = ["On control, three are at risk at month 6. On treatment, two are at risk at month 11.", "A stretch ends at a death or at τ. A censoring does not end one.", "Multiply each stretch's width by the height during it."]

# %% [markdown] tags=["solution"]
# **Solution.** The control curve has heights 1, 0.8, 0.533 and 0.267, for 3, 3, 4 and 2 months. Its area is 3 + 2.4 + 2.13 + 0.53 = 8.1. The treated curve has heights 1, 0.8 and 0.4, for 1, 10 and 1 months. Its area is 1 + 8 + 0.4 = 9.4. The difference is 1.3 months, although the treated arm had the first death.

# %% [markdown]
# ## 13.5 Read a paper's table
#
# A trial of 900 patients compares immunotherapy with chemotherapy.
#
# | Measure | Result (95% interval) |
# | --- | --- |
# | Hazard ratio, all follow-up | 0.82 (0.70 to 0.96) |
# | Test of proportional hazards | p < 0.001 |
# | Hazard ratio, first 6 months | 1.35 (1.04 to 1.75) |
# | Hazard ratio, after 6 months | 0.61 (0.50 to 0.75) |
# | Restricted mean to 36 months, difference | 2.1 months (0.5 to 3.7) |
#
# Which statement is sound?
#
# - **a.** Immunotherapy lowers the hazard by 18% throughout.
# - **b.** Immunotherapy adds 2.1 months to life expectancy.
# - **c.** Immunotherapy has more early deaths, but gives about two months more life on average over three years.
# - **d.** The test has failed, so the trial's results cannot be used.

# %% tags=["answer"]
answer = "c"
check("13.5", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "Look at the two periods. Is the ratio 0.82 in either?"
# replies.b = "The restricted mean stops at 36 months. Any gain after that is not counted."
# replies.c = "It gives the average gain with its time limit, and the early harm that the average hides."
# replies.d = "Only the idea of one steady ratio has failed. The curves and the restricted mean do not need it."
# mistakes.a = "one_ratio_for_all_time"
# mistakes.b = "restricted_as_whole_life"
# hints = ["What does the small p say about the first row?", "Which rows still mean what they say when the ratio changes?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** The ratio starts above 1 and ends below it, so 0.82 is an average that depends on the length of this trial. The restricted mean holds whatever the ratio does. A patient who may not get through the first months needs to hear of the early harm too.

# %% [markdown]
# ## 13.6 Two trials of one drug
#
# Two large trials test the same drug in the same kind of patient. One runs for two years and reports a hazard ratio of 0.60. The other runs for ten and reports 0.85. The first trial's test of proportional hazards gave p = 0.40. What is the best next step?
#
# - **a.** Average the two ratios.
# - **b.** Compare both trials over their first two years.
# - **c.** Conclude that one trial is biased, since the test showed that the ratio is steady.

# %% tags=["answer"]
answer = "b"
check("13.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "If the effect fades, the two ratios measure different things. Their average would describe no period."
# replies.b = "If they agree there, the likely story is an effect that fades."
# replies.c = "A large p does not show that, and a two-year trial knows nothing of year ten."
# mistakes.a = "one_ratio_for_all_time"
# mistakes.c = "large_p_as_proof"
# hints = ["Think of the frail and fitter men, with follow-up cut short.", "Could both trials be right?"]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** A drug whose ratio is 0.60 for two years and near 1 afterwards could give both results. Compare like with like: the ratio, the survival or the restricted mean over the same years.

# %% [markdown]
# ## 13.7 Choose τ
#
# You are planning a trial in which every patient will be followed for at least three years, and a few for five. Which τ should its main result use?
#
# - **a.** Three years, written in the protocol.
# - **b.** Whichever gives the smallest p, once the curves are drawn.
# - **c.** Ten years, to capture the whole benefit.

# %% tags=["answer"]
answer = "a"
check("13.7", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "It is fixed in advance, and both curves will rest on many patients up to then."
# replies.b = "Try enough values and chance will favour one. The p-value then overstates the evidence."
# replies.c = "Nobody will have been followed that long, so there is no curve to take the area of."
# hints = ["How far will the curves reach?", "When should the choice be made?"]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** Choose a time that matters to patients and that follow-up will cover, before any results are seen. Other values of τ can be shown as well, labelled as further analyses.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("restricted_mean")
