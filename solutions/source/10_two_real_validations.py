# %% [markdown]
# # Two real validations

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 10.1 What the sample hides
#
# The Wilms tumour cohort has 4,028 children, of whom 571 relapsed. The study's sample has 1,154: every child who relapsed, and a random part of the rest.
#
# What share relapsed in the cohort, and what share in the sample? What fraction of the children who did not relapse were sampled?

# %% tags=["answer"]
answer = {
    "relapsed, cohort": "0.14",
    "relapsed, sample": "0.49",
    "sampled of the rest": "0.17",
}
check("10.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {"relapsed, cohort" = 0.14175770, "relapsed, sample" = 0.49480069, "sampled of the rest" = 0.16864333}
# labels = {"relapsed, cohort" = "Share of the cohort who relapsed", "relapsed, sample" = "Share of the sample who relapsed", "sampled of the rest" = "Share of the rest who were sampled"}
# wrong.survival_as_prevalence = {"relapsed, cohort" = 0.85824230, "relapsed, sample" = 0.50519931}
# hints = ["The same 571 children are in both.", "For the last part, take the 571 away from both totals."]

# %% [markdown] tags=["solution"]
# **Solution.** In the cohort 571/4028 = 0.14 relapsed, and in the sample 571/1154 = 0.49. Of the others, 583/3457 = 0.17 were sampled. Each of those stands for about six children, but Kaplan-Meier counts them once. So the sample's curves are far too low.

# %% [markdown]
# ## 10.2 Adjust at three years
#
# The lesson looked at one year and at five. At three years, the sample's curves stand at 0.592 for low-risk and 0.216 for high-risk, and M is 0.512. In the full cohort, P is 0.858.
#
# Find each group's adjusted survival.

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.89",
    "high-risk survival": "0.61",
}
check("10.2", answer)

# %% [raw] tags=["key"]
# kind = "shifted"
# groups = {"low-risk survival" = 0.592, "high-risk survival" = 0.216}
# sample_survival = 0.512
# population_survival = 0.858
# hints = ["Multiply each group's odds by odds(P)/odds(M).", "Turn odds back into a share with odds/(1 + odds)."]

# %% [markdown] tags=["solution"]
# **Solution.** The multiplier is (0.858/0.142)/(0.512/0.488) = 5.76. The low-risk odds become 0.592/0.408 × 5.76 = 8.36, and 8.36/9.36 = 0.89. The high-risk odds become 0.216/0.784 × 5.76 = 1.59, and 1.59/2.59 = 0.61.
#
# The full cohort's own values are 0.895 and 0.575. Adjusting has removed most of the error.

# %% [markdown]
# ## 10.3 Check it at six months
#
# At six months, the sample has sensitivity 0.493, specificity 0.837 and M = 0.850. In the full cohort, P is 0.957.
#
# What high-risk share does adjusting imply? The cohort's real share is 0.114.

# %% tags=["answer"]
answer = "0.177"
check("10.3", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.493
# specificity = 0.837
# population_survival = 0.957
# sample_survival = 0.85
# asked = ["high-risk share"]
# lesson = "That is half as large again as the real share, so do not trust adjusting at this horizon."
# hints = ["Add the true positives to the false positives, as shares of the population.", "Nearly all of this share comes from the false positives. Keep three decimals as you go."]

# %% [markdown] tags=["solution"]
# **Solution.** The implied share is 0.493 × 0.043 + 0.163 × 0.957 = 0.177, half as large again as the real one. The check warns against adjusting, and it is right. Adjusted high-risk survival at six months is 0.880, where the full cohort has 0.813.

# %% [markdown]
# ## 10.4 Why the horizon matters
#
# Of the 571 relapses, 399 came after six months, 22 after three years, and 6 after five. Why does adjusting work better at the later horizons?
#
# - **a.** More children have been censored by then.
# - **b.** By then "ever relapsed", which decided the sampling, is almost the same as "positive at T₀".
# - **c.** P is closer to M by then.
# - **d.** The test is more sensitive by then.

# %% tags=["answer"]
answer = "b"
check("10.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "Censoring makes estimates less precise. It does not remove a bias."
# replies.b = "Early on, the negative column holds every child who will relapse later, but few of the others."
# replies.c = "Compare the figures in tasks 10.2 and 10.3. They are further apart at three years than at six months."
# replies.d = "Adjusting needs the sample's sensitivity and specificity to be the population's. It does not need them to be high."
# hints = ["Adjusting needs each column of the sample to be typical of that column in the cohort.", "At six months, which column holds the children who relapse later? How many of them were sampled?"]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** At six months, the sample's negatives include all 399 later relapses, and many of those children are high-risk. So specificity is 0.837 in the sample and 0.903 in the cohort. By five years only 6 such children are left, and the column is nearly a fair sample.

# %% [markdown]
# ## 10.5 Is it only the case mix?
#
# These are the five-year figures for the two breast cancer cohorts. Survival here is recurrence-free survival. GBSG is the German trial.
#
# | Cohort | High-risk share | Low-risk survival | High-risk survival | Both groups together |
# | --- | --- | --- | --- | --- |
# | Rotterdam | 0.459 | 0.587 | 0.266 | 0.440 |
# | GBSG | 0.312 | 0.584 | 0.285 | 0.491 |
#
# Keep GBSG's survival in each group, but give it Rotterdam's mix of groups. What would the survival of both groups together be?

# %% tags=["answer"]
answer = "0.447"
check("10.5", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {overall = [0.446759, 0.4466, 0.4512]}
# labels = {overall = "Both groups together"}
# wrong.groups_not_weighted = {overall = 0.4345}
# wrong.groups_swapped = {overall = 0.422241}
# wrong.risk_for_survival = {overall = 0.553241}
# wrong.sample_rate_used = {overall = 0.490712}
# hints = ["It is an average of the two groups' survival, weighted by their shares.", "Take the two survival figures from one row, and the shares from the other."]

# %% [markdown] tags=["solution"]
# **Solution.** It would be 0.541 × 0.584 + 0.459 × 0.285 = 0.447, close to Rotterdam's 0.440. The mix explains nearly all of the difference between the cohorts. The groups themselves already agree, so an adjustment has nothing to repair. It moves them apart.

# %% [markdown]
# ## 10.6 What carried over?
#
# At five years the score has sensitivity 0.60 and specificity 0.72 in Rotterdam. In GBSG it has 0.44 and 0.82. Take these with the table just above. What stayed about the same from one cohort to the other?
#
# - **a.** Sensitivity and specificity.
# - **b.** The prevalence.
# - **c.** The predictive values.
# - **d.** Nothing, so the score has failed its validation.

# %% tags=["answer"]
answer = "c"
check("10.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "Sensitivity fell by 16 points. That it stays fixed is an assumption, which these data can test."
# replies.b = "Prevalence is 1 minus the survival of both groups together. Compare its change with the changes in the other columns."
# replies.c = "Each group's survival is a predictive value, and those hardly moved."
# replies.d = "Look again at the two middle survival columns of the table."
# hints = ["Which columns of the table hardly differ between the cohorts?", "What are those columns called in the language of the confusion matrix?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** NPV is 0.587 and 0.584. PPV is 1 − 0.266 = 0.734 and 1 − 0.285 = 0.715. GBSG has fewer high-risk women, which thins a row and so moves sensitivity and specificity. Neither pair of measures belongs to a test in every setting.

# %% [markdown]
# ## 10.7 Referee a paper
#
# A paper validates a risk score in 300 patients "for whom stored tissue was available" at one specialist hospital. It shows two well-separated Kaplan-Meier curves and p < 0.001. Five-year survival is 45% in the sample, and 70% nationally. The authors advise quoting their curves to patients.
#
# Write a short referee's report. What do you need to know, and what should the authors add?

# %% tags=["answer"]
answer = """
The sample's survival is far below the national rate, and the paper must
say why. If tissue was kept more often from patients who later died, the
curves are too low and should be adjusted. If the hospital simply sees
more high-risk patients, the curves may stand and adjusting would harm them.
Please add numbers at risk, reasons for censoring, and five-year sensitivity
and specificity with intervals. Show adjusted survival beside Kaplan-Meier,
and compare the implied high-risk share with the national one.
The p-value shows that the groups differ, not that either curve applies elsewhere.
"""
check("10.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Ask why M differs from P: was the sample chosen on outcome, or on risk, or is it sicker throughout?", "Do not demand adjustment, or accept the curves, before that is answered.", "Ask for sensitivity and specificity at stated horizons, and for both estimates side by side.", "Ask for the implied high-risk share against the population's.", "A small p-value says nothing about whether the curves carry over."]
# hints = ["Think of one way that tissue could come to be available which is like the Wilms study, and one which is like the breast cancer cohorts.", "What evidence would tell the two apart?"]

# %% [markdown] tags=["solution"]
# **Solution.** The same numbers could come from sampling on outcome, from another case mix, or from patients who are sicker throughout. The first two call for opposite remedies, and in the third neither estimate is safe. The curves cannot say which it is. The account of how patients were chosen can, and the implied share can test that account.

# %% [markdown]
# ## 10.8 Would you have noticed?
#
# This is the Wilms tumour sample, as a journal might print it. In the full cohort, 89% of the low-risk children were free of relapse at five years (1,826 days).

# %%
cl.explore.curves(
    cl.datasets.nwtco("case_cohort"),
    end=3000,
    alt="Two well-separated curves with narrow bands and many children at risk. At five years, the low-risk curve "
    "stands at 57% and the high-risk curve at 20%.",
)

# %% [markdown]
# Read the low-risk curve at five years. With only this paper in hand, what could have told you that it is far too low?
#
# - **a.** The width of its band.
# - **b.** The numbers at risk.
# - **c.** The log-rank p-value.
# - **d.** The account of how the children were chosen.

# %% tags=["answer"]
answer = "d"
check("10.8", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "The band is narrow, and nowhere near the truth. It allows for chance, not for bias."
# replies.b = "Hundreds are at risk. That makes the curve precise, and does not make it right."
# replies.c = "The groups do differ. A p-value says nothing about the height of either curve."
# replies.d = "A sample that takes every relapse and few of the rest must have curves that are too low."
# hints = ["Is the error one of chance, or of bias?", "Would a true cohort of very ill children give a figure that looked any different?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** The curve reads about 57%, where the truth is 89%. It is drawn correctly, for the sample that it was given. Read how the patients were chosen before you read a curve.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("implied_share")
