# %% [markdown]
# # Hazards and Cox regression

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 12.1 A hazard from patient-years
#
# A clinic follows 150 patients for 500 patient-years in all, and 60 die. Take the hazard to be constant.
#
# Find the hazard. Then find the cumulative hazard at five years, and five-year survival, exp(−H).

# %% tags=["answer"]
answer = {
    "hazard": "0.12",
    "H": "0.60",
    "survival": "0.55",
}
check("12.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {hazard = 0.12, H = 0.6, survival = 0.548812}
# forms = {hazard = "number", H = "number"}
# labels = {hazard = "Hazard, a year", H = "Cumulative hazard at 5 years", survival = "Survival at 5 years"}
# wrong.rate_per_patient = {hazard = 0.4, H = 2, survival = 0.135335}
# wrong.cumulative_hazard_as_risk = {survival = 0.4}
# wrong.risk_for_survival = {survival = 0.451188}
# hints = ["A hazard is events divided by time at risk.", "The area under a constant hazard is its height times the years.", "Make H negative, and press the eˣ key."]

# %% [markdown] tags=["solution"]
# **Solution.** The hazard is 60/500 = 0.12 a year. Over five years its area is 5 × 0.12 = 0.60, so survival is exp(−0.60) = 0.55. The number of patients is not needed: 150 followed briefly and 50 followed for long can give the same patient-years.

# %% [markdown]
# ## 12.2 Read the hazard from a curve
#
# This curve is steep at first and flatter later. Use the counts under it to compare years 0 to 2 with years 6 to 8. **Events** counts all those before that time.

# %%
cl.explore.curves(
    cl.simulate.one_group(1000, survival=0.25, censoring_rate=0, end=10, seed=3),
    end=8,
    alt="A survival curve that falls steeply and then flattens, with the numbers at risk beneath it.",
)

# %% [markdown]
# What happens to the hazard?
#
# - **a.** It falls a long way, since there are far fewer events in the later years.
# - **b.** It stays about the same.
# - **c.** It rises, since survival keeps falling.

# %% tags=["answer"]
answer = "b"
check("12.2", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "There are fewer events, but also fewer patients to have them. Divide by the number at risk."
# replies.b = "In both periods, about four in ten of those at risk have the event."
# replies.c = "Survival falls under any hazard above zero. Compare each period's events with those at risk at its start."
# mistakes.a = "flatter_curve_as_lower_hazard"
# hints = ["The events in years 6 to 8 are the count at year 8 minus the count at year 6.", "Divide each period's events by the number at risk at its start."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** Each two years take about four in ten of those who start them. These patients were simulated with a constant hazard. Its curve flattens only because the same share of fewer people is a smaller drop.

# %% [markdown]
# ## 12.3 A hazard that changes
#
# After a heart operation the hazard of death is 0.40 a year for the first half year. From then on it is 0.08 a year.
#
# Find the cumulative hazard and survival at 8 years.

# %% tags=["answer"]
answer = {
    "H": "0.80",
    "survival": "0.45",
}
check("12.3", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {H = 0.8, survival = 0.449329}
# forms = {H = "number"}
# labels = {H = "Cumulative hazard at 8 years", survival = "Survival at 8 years"}
# wrong.hazards_added_without_time = {H = 0.48, survival = 0.618783}
# wrong.later_hazard_from_start = {H = 0.84, survival = 0.431711}
# wrong.cumulative_hazard_as_risk = {survival = 0.2}
# wrong.risk_for_survival = {survival = 0.550671}
# hints = ["Sketch the hazard. It makes two rectangles.", "The second rectangle starts at half a year, so it is less than 8 years wide."]

# %% [markdown] tags=["solution"]
# **Solution.** The area is 0.40 × 0.5 + 0.08 × 7.5 = 0.20 + 0.60 = 0.80. Survival is exp(−0.80) = 0.45. The long, low hazard adds three times as much as the short, high one.

# %% [markdown]
# ## 12.4 A partial likelihood
#
# Six patients, in months. Control: **4, 6+, 11+**. Treated: **1, 3+, 8**.
#
# Try a hazard ratio of 3, treated over control. At each death, find the chance that it fell to the patient who died. Then multiply. Give fractions, or three decimals.

# %% tags=["answer"]
answer = {
    "month 1": "3/12",
    "month 4": "1/6",
    "month 8": "3/4",
    "partial likelihood": "1/32",
}
check("12.4", answer)

# %% [raw] tags=["key"]
# kind = "partial_likelihood"
# series = ["4 6+ 11+", "1 3+ 8"]
# ratio = 3
# hints = ["Each control weighs 1, and each treated patient 3.", "At each death, add up the weights of everyone followed that long or longer, the one who died included.", "Who has left by month 4?"]

# %% [markdown] tags=["solution"]
# **Solution.**
#
# | Month | At risk | Total weight | Chance |
# | --- | --- | --- | --- |
# | 1 | 3 control, 3 treated | 12 | 3/12 |
# | 4 | 3 control, 1 treated | 6 | 1/6 |
# | 8 | 1 control, 1 treated | 4 | 3/4 |
#
# The product is 1/32 = 0.031. A ratio of 1 would give 1/6 × 1/4 × 1/2 = 1/48, so 3 explains these deaths better.

# %% [markdown]
# ## 12.5 Read a paper's table
#
# This is a Cox model for recurrence or death in 686 German women with breast cancer.
#
# | Covariate | Adjusted hazard ratio | 95% interval |
# | --- | --- | --- |
# | Hormonal therapy, against none | 0.68 | 0.53 to 0.87 |
# | Tumour size, per 10 mm | 1.05 | 0.98 to 1.13 |
# | 4 to 9 nodes, against 1 to 3 | 2.07 | 1.59 to 2.71 |
# | 10 or more nodes, against 1 to 3 | 3.72 | 2.73 to 5.07 |
# | Grade 3, against lower | 1.34 | 1.04 to 1.74 |
#
# Find three hazard ratios that it does not print. In each, the women are otherwise alike.

# %% tags=["answer"]
answer = {
    "steps": "1.28",
    "levels": "1.80",
    "both": "0.91",
}
check("12.5", answer)

# %% [raw] tags=["key"]
# kind = "cox_table"
# per_step = 1.05
# step = 10
# apart = 50
# levels = [2.07, 3.72]
# both = [0.68, 1.34]
# labels = {steps = "A tumour 50 mm larger", levels = "10 or more nodes, against 4 to 9", both = "Treated and grade 3, against neither"}
# hints = ["How many steps of 10 mm make 50 mm? Each one multiplies the hazard.", "The two rows for nodes share a reference. Divide one by the other.", "Ratios for different covariates multiply."]

# %% [markdown] tags=["solution"]
# **Solution.** Five steps give 1.05⁵ = 1.28. The nodes give 3.72/2.07 = 1.80. Therapy with grade 3 gives 0.68 × 1.34 = 0.91. You cannot get the last two ratios' intervals from the printed ones. That needs the fitted model.

# %% [markdown]
# ## 12.6 Confounding by hand
#
# Doctors give a drug mostly to their severe cases. Take each hazard to be constant.
#
# | Cases | Drug | No drug |
# | --- | --- | --- |
# | Mild | 4 deaths in 100 patient-years | 40 in 800 |
# | Severe | 96 deaths in 400 patient-years | 60 in 200 |
#
# Find the hazard ratio, drug over no drug, among the mild and among the severe. Then pool the two rows, and find the crude ratio.

# %% tags=["answer"]
answer = {
    "mild": "0.80",
    "severe": "0.80",
    "crude": "2.00",
}
check("12.6", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {mild = 0.8, severe = 0.8, crude = 2}
# forms = {mild = "number", severe = "number", crude = "number"}
# labels = {mild = "Among the mild", severe = "Among the severe", crude = "Crude, for everyone"}
# wrong.groups_swapped = {mild = 1.25, severe = 1.25, crude = 0.5}
# wrong.ratios_averaged = {crude = 0.8}
# hints = ["Each hazard is deaths divided by patient-years.", "For the crude ratio, add up each column's deaths and its patient-years before you divide."]

# %% [markdown] tags=["solution"]
# **Solution.** Among the mild it is 0.04/0.05 = 0.80, and among the severe 0.24/0.30 = 0.80. Pooled, the hazards are 100/500 = 0.20 and 100/1,000 = 0.10, so the crude ratio is 2.00. The drug goes with a lower hazard in each kind of patient, and a doubled one overall. The crude ratio mostly compares severe cases with mild ones.

# %% [markdown]
# ## 12.7 What to adjust for
#
# You use hospital records to ask whether a blood-pressure drug prevents strokes. Which of these should stay **out** of the model?
#
# - **a.** Blood pressure before the drug was started.
# - **b.** Diabetes, which guides prescribing and causes strokes, but has p = 0.20 in your data.
# - **c.** Blood pressure six months after it was started.
# - **d.** None. More covariates always leave less confounding.

# %% tags=["answer"]
answer = "c"
check("12.7", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "It decides who gets the drug, and it causes strokes. That makes it a confounder, and the main one."
# replies.b = "A confounder need not have a small p to distort the drug's ratio. Choose by what you know of the disease."
# replies.c = "The drug works by changing it. Holding it fixed would hide the effect that you are looking for."
# replies.d = "One of these is a result of the treatment. What would holding it fixed do?"
# hints = ["A confounder affects both who is treated and the outcome.", "Which of them could the drug itself change?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** Later blood pressure lies on the path from the drug to the stroke. Adjusting for it compares treated and untreated patients who ended up with the same pressure, which takes away the drug's main benefit. It is also unknown when follow-up starts, a trap that lesson 15 takes up.

# %% [markdown]
# ## 12.8 Say what it means
#
# In a survey, coffee drinkers have a hazard ratio for death of 0.85 (95% interval 0.78 to 0.93), adjusted for age, sex and smoking. A headline says "Coffee cuts your risk of dying by 15%". Write two or three sentences that are more accurate.

# %% tags=["answer"]
answer = """
Among people of the same age, sex and smoking habit, coffee drinkers died at a rate about 15% lower.
That is a ratio of rates, and does not say how many deaths are avoided. Coffee may not be the cause:
people who are ill may give it up.
"""
check("12.8", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["The ratio compares rates of death among those still alive. It is not a ratio of risks.", "It compares people alike in age, sex and smoking.", "They may differ in other ways, such as illness or income, so coffee need not be the cause."]
# hints = ["What is 15% lower?", "Who is being compared with whom, and how else might they differ?"]

# %% [markdown] tags=["solution"]
# **Solution.** "Among people of the same age, sex and smoking habit, coffee drinkers died at a rate about 15% lower. Chance is an unlikely reason, but coffee may not be the reason either. For example, people who fall ill may give it up."

# %% [markdown]
# ## 12.9 Nelson-Aalen by hand
#
# Eight patients were followed until relapse, in months: **1, 3+, 4, 4, 6+, 7, 9+, 12+**.
#
# Find the Nelson-Aalen estimate of the cumulative hazard at month 8. Then turn it into survival, exp(−H).

# %% tags=["answer"]
answer = {"H": "0.79", "survival": "0.45"}
check("12.9", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {H = [0.791667, 0.785, 0.79], survival = [0.453089, 0.45612, 0.453845]}
# forms = {H = "number"}
# labels = {H = "Cumulative hazard at month 8", survival = "Survival at month 8"}
# wrong.at_risk_stays_n = {H = 0.5, survival = 0.606531}
# wrong.censored_kept_at_risk = {H = 0.610714, survival = 0.542963}
# wrong.cumulative_hazard_as_risk = {survival = 0.208333}
# hints = ["At each relapse time, count those followed that long or longer.", "Divide each time's relapses by that count, and add up the three fractions."]

# %% [markdown] tags=["solution"]
# **Solution.** Eight are at risk at month 1, six at month 4 and three at month 7. So H is 1/8 + 2/6 + 1/3 = 0.79, and exp(−0.79) = 0.45. Kaplan-Meier gives 7/8 × 4/6 × 2/3 = 0.39. It is never the higher of the two, and they agree closely when many are at risk.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("partial_likelihood")

# %%
cl.explore.practice("cox_table")
