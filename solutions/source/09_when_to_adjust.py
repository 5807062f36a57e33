# %% [markdown]
# # When to adjust

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 9.1 The sample's survival
#
# In a validation study, 40% of the patients are high-risk. At T₀ the low-risk curve stands at 80% and the high-risk curve at 30%. Find M, the survival of the whole sample.

# %% tags=["answer"]
answer = "0.6"
check("9.1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {M = 0.6}
# labels = {M = "The sample's survival, M"}
# wrong.groups_not_weighted = {M = 0.55}
# wrong.groups_swapped = {M = 0.5}
# wrong.risk_for_survival = {M = 0.4}
# hints = ["Take 100 patients. How many are in each group?", "Add up the survivors of both groups."]

# %% [markdown] tags=["solution"]
# **Solution.** M is 0.6 × 0.8 + 0.4 × 0.3 = 0.6. It depends on the mix of the groups as well as on their survival. So M can differ from P even when each group does exactly as it does in the population.

# %% [markdown]
# ## 9.2 Shift the odds
#
# Another study has low-risk survival 60%, high-risk survival 20%, and M = 40%. The population has P = 75%. Adjust both groups.
#
# 1. The odds of a share S are S/(1 − S). Find odds(P)/odds(M).
# 2. Multiply each group's odds by that number.
# 3. Turn each back into a share, with odds/(1 + odds).

# %% tags=["answer"]
answer = {
    "low-risk survival": "0.87",
    "high-risk survival": "0.53",
}
check("9.2", answer)

# %% [raw] tags=["key"]
# kind = "shifted"
# groups = {"low-risk survival" = 0.6, "high-risk survival" = 0.2}
# sample_survival = 0.4
# population_survival = 0.75
# hints = ["A share of 75% is odds of 3 to 1, which is 3.", "The population does better than the sample, so your multiplier should be above 1."]

# %% [markdown] tags=["solution"]
# **Solution.** The multiplier is 3/(2/3) = 4.5. The low-risk odds go from 1.5 to 1.5 × 4.5 = 6.75, which is a share of 6.75/7.75 = 0.87. The high-risk odds go from 0.25 to 0.25 × 4.5 = 1.125, which is 1.125/2.125 = 0.53. Lesson 7's table of 1,000 people gives the same.

# %% [markdown]
# ## 9.3 A biobank
#
# A biobank holds tissue from every patient in a region. To save money, a new marker is measured in a random 300 of those who died within five years, and a random 300 of those who did not. The region's five-year survival is known. How should each risk group's **five-year** survival be estimated?
#
# - **a.** By Kaplan-Meier, since the patients were picked at random.
# - **b.** By Kaplan-Meier, since both halves are the same size.
# - **c.** By adjusting to the region's survival.
# - **d.** It cannot be, since the sample is not representative.

# %% tags=["answer"]
answer = "c"
check("9.3", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "They were picked at random within each outcome. What will this sample's five-year survival be, whatever the region's?"
# replies.b = "Equal halves fix the sample's survival by design. The curves then describe the design."
# replies.c = "Sampling on the outcome thins columns, which leaves sensitivity and specificity as they were."
# replies.d = "Some things are represented faithfully. Think of the 300 who died: are they typical of all who died?"
# hints = ["Did the sampling thin the rows of the matrix, or its columns?", "Which measures are worked out within one column?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** Those sampled are typical of their column, so sensitivity and specificity at five years are right. M is 50% by design, so the curves are not. The same argument does not cover three years, where the five-year deaths are split between the columns.

# %% [markdown]
# ## 9.4 A balanced study
#
# One patient in ten is high-risk. To estimate both curves equally well, a study follows a random 400 high-risk and a random 400 low-risk patients. Its survival as a whole, M, is far below the population's. How should each group's survival be estimated?
#
# - **a.** By Kaplan-Meier.
# - **b.** By adjusting, since M differs from P.
# - **c.** By the average of the two.
# - **d.** By whichever gives the wider gap.

# %% tags=["answer"]
answer = "a"
check("9.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "Sampling on the risk group thins a row, which leaves each group's survival as it was."
# replies.b = "A difference between M and P is not enough. Ask why they differ, and whether this sample's sensitivity is the population's."
# replies.c = "If one estimate is right and the other is biased, their average is biased too."
# replies.d = "The choice must come from how the sample arose, before you look at the results."
# hints = ["Did the sampling thin the rows of the matrix, or its columns?", "Are the 400 high-risk patients typical of all high-risk patients?"]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** Each group is a fair sample of that group, so each curve is right. M is low only because high-risk patients are over-represented. That also inflates sensitivity and deflates specificity, so adjusting would spoil two good estimates.

# %% [markdown]
# ## 9.5 The implied share
#
# A study with M = 40% finds sensitivity 70% and specificity 80%. You plan to adjust it to a population with P = 70%. If the adjustment is right, what share of that population is high-risk?

# %% tags=["answer"]
answer = "0.35"
check("9.5", answer)

# %% [raw] tags=["key"]
# kind = "in_population"
# sensitivity = 0.7
# specificity = 0.8
# population_survival = 0.7
# sample_survival = 0.4
# asked = ["high-risk share"]
# hints = ["The high-risk group is the true positives and the false positives.", "Work out both as shares of the population, not of the sample."]

# %% [markdown] tags=["solution"]
# **Solution.** The true positives are 0.7 × 0.3 = 0.21 of the population, and the false positives are 0.2 × 0.7 = 0.14. So the implied share is 0.21 + 0.14 = 0.35. Unlike sensitivity, this can be checked at once, with no follow-up: just test a fair sample of the population.

# %% [markdown]
# ## 9.6 Use the check
#
# In another large study, 48% of the sample are high-risk. Adjusting implies that 46% of the population are. A national registry, which tests everyone, finds 21%. What follows?
#
# - **a.** The adjustment is sound, since 46% is close to 48%.
# - **b.** The registry must have tested badly.
# - **c.** Kaplan-Meier is proved right.
# - **d.** The adjustment should not be trusted.

# %% tags=["answer"]
answer = "d"
check("9.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "The implied share is a claim about the population. Agreement with the sample proves nothing."
# replies.b = "The registry's figure is observed. The implied one rests on assumptions. Which would you doubt first?"
# replies.c = "The check tests one estimate's assumption. Both estimates can be wrong."
# replies.d = "It predicts something about the population that is plainly false."
# hints = ["Which two of the three figures should agree, if the assumption holds?", "Does a fault in one method show that another is right?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** Either sensitivity and specificity do not carry over, or P is wrong. A sample so rich in high-risk patients suggests a different case mix, which would favour Kaplan-Meier. That needs its own argument, from how the patients were recruited.

# %% [markdown]
# ## 9.7 When P is in doubt
#
# Go back to the study of task 9.2, with high-risk survival 20% and M = 40%. Registries disagree about P: one says 60% and another 90%. Find the adjusted survival of the high-risk group under each.

# %% tags=["answer"]
answer = {
    "P = 60%": "0.36",
    "P = 90%": "0.77",
}
check("9.7", answer)

# %% [raw] tags=["key"]
# kind = "shifted"
# groups = {"P = 60%" = 0.2, "P = 90%" = 0.2}
# sample_survival = 0.4
# population_survival = {"P = 60%" = 0.6, "P = 90%" = 0.9}
# labels = {"P = 60%" = "Survival if P is 60%", "P = 90%" = "Survival if P is 90%"}
# hints = ["Follow the three steps of task 9.2, once for each P.", "The group's odds and the odds of M are the same both times."]

# %% [markdown] tags=["solution"]
# **Solution.** With P at 60% the odds become 0.25 × 1.5/(2/3) = 0.5625, a share of 0.5625/1.5625 = 0.36. With P at 90% they become 0.25 × 9/(2/3) = 3.375, a share of 3.375/4.375 = 0.77. Thirty points of doubt in P have become 41 in the answer. No number of patients in the study would narrow that.

# %% [markdown]
# ## 9.8 In code: the adjustment
#
# This task needs a little Python. It is optional: if you know none, go on to task 9.9.
#
# Given one group's survival, the sample's `m` and the population's `p`, return the group's adjusted survival. The function will be tried on inputs that you have not seen.


# %% tags=["answer"]
def adjusted(survival, m, p):
    """One group's survival, adjusted from the sample's rate m to the population's rate p."""
    odds = survival / (1 - survival) * (p / (1 - p)) / (m / (1 - m))
    return odds / (1 + odds)


check("9.8", adjusted)

# %% [raw] tags=["key"]
# kind = "function"
# trials = "shift"
# hints = ["Write the three steps of task 9.2 as three lines.", "Put brackets round each of the odds, so that the division applies to the whole of it."]

# %% [markdown] tags=["solution"]
# **Solution.** When `p` equals `m` the multiplier is 1, and the function returns the Kaplan-Meier value. Both groups get the same multiplier, so adjusting never changes which of them does better.

# %% [markdown]
# ## 9.9 Write the results
#
# You have validated a test in a sample chosen by outcome at five years, and a registry gives P. List what your results section should report.

# %% tags=["answer"]
answer = """
How the sample was chosen. The Kaplan-Meier curves, with numbers at risk.
Sensitivity and specificity at five years, with intervals. P, with its
source and standard error. Adjusted survival beside Kaplan-Meier, with
intervals, saying that it assumes sensitivity and specificity carry over.
The implied high-risk share, against the registry's.
"""
check("9.9", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["How the sample was chosen.", "Kaplan-Meier, with numbers at risk.", "Sensitivity and specificity at the horizon, with intervals.", "P, its source and its standard error.", "Adjusted survival beside Kaplan-Meier, with its assumption in words.", "The implied high-risk share, against the population's."]
# hints = ["What would a reader need, to decide which estimate to believe?", "What would a reader in another country need, to adjust to their own P?"]

# %% [markdown] tags=["solution"]
# **Solution.** A reader should be able to do three things: see what was observed, judge the assumption, and repeat the adjustment for another population. An adjusted value on its own allows none of them.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("adjusting")
