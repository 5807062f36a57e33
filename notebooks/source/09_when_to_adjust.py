# %% [markdown] tags=["slide"]
# # 9. When to adjust
#
# A validation study finds that 50% of its low-risk patients are alive at five years. Its patients did much worse, overall, than those in your cancer registry. Adjusting to the registry's survival, as in lesson 7, turns that 50% into 80%.
#
# **Which number do you give your patient?**

# %% [markdown]
# By the end you can tell from how a sample arose whether adjusting will help or harm, put an interval on an adjusted value, and say what to report. Allow 45 minutes. To make the figures live, choose **Run ▸ Run All Cells**.

# %%
import course_lib as cl

# %% [markdown] tags=["slide"]
# ## Two estimates, two assumptions
#
# Each estimate carries something over from the sample to the population.
#
# | Estimate | Assumes that these stay the same | In the matrix |
# | --- | --- | --- |
# | **Kaplan-Meier** | Each group's survival | The shares along each row |
# | **Adjusted** | Sensitivity and specificity | The shares down each column |
#
# If the sample's survival, M, equals the population's, P, the two estimates agree. If they differ by more than chance, the estimates cannot both be right. They can both be wrong.

# %% [markdown] tags=["slide"]
# The case for adjusting is strong. The paper's algebra is exact, and diagnostic tests have long been handled in just this way. We can add an example of our own: laboratories often measure a costly marker in every patient who died, but in only a few of the survivors. The curves from such a study are badly wrong, and nothing in the picture warns you.

# %% [markdown] tags=["slide"]
# To test that case we need to know the truth, so we simulate. In our population, half the patients are high-risk. Five-year survival is 80% in the low-risk group and 40% in the high-risk group, so P is 60%. We run 1,000 studies of 800 patients, with some independent censoring, for each of six ways that a study can arise.

# %% [markdown] tags=["slide"]
# ## Predict
#
# A sample's **case mix** is its blend of milder and more severe patients.

# %% [raw] tags=["predict", "with"]
# 9a: A specialist centre sees 80% high-risk patients, where the population has 50%. Within each group, its patients are typical. So its overall survival is well below P. Which estimate of the groups' survival is right?
# + Kaplan-Meier | Each group is a fair sample of its kind, so each curve is right already. Adjusting pushes both too high.
# - The adjusted one | The sample's survival does differ from P. But here it is sensitivity and specificity that have changed, not the groups' survival.
# - Both | When M differs from P, adjusting moves both groups. The two estimates cannot then agree.

# %% [markdown]
# ## Explore: a thousand studies
#
# Each heap is 1,000 estimates. A heap centred on the dashed line is unbiased, and a narrow heap is precise.
#
# 1. Choose **sampled on the status at 5 years**. A patient's **status** is whether they have had the event. This study takes everyone who died by five years, and a quarter of the rest.
# 2. Choose **another case mix**, and check your prediction.
# 3. Try the rest. **Ever having the event** takes everyone seen to die at any time, and a quarter of the others. **Every hazard doubled** is a hospital where all patients die at twice the rate.

# %% tags=["slide"]
cl.explore.designs()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# **A random sample.** Both are right. Adjusting is a little more precise, because a known P is extra information: the typical error in the high-risk group falls from 2.8 points to 1.9.
#
# **Sampled on the status.** Kaplan-Meier is far too low, and adjusting repairs it. This is the study at the top of the page, so the answer there is 80%. The repair holds only at the horizon that the sampling used. It also needs everyone's status then to be known, from a death register for example, as it is in this simulation.
#
# **Sampled on ever having the event.** Adjusting helps a lot, but not fully. Among the five-year survivors, those who die later are over-represented, and more of them are high-risk.
#
# **Another case mix.** Kaplan-Meier is right, and adjusting spoils it.
#
# **Every hazard doubled.** Kaplan-Meier describes that hospital, not the population. Adjusting mends one group and not the other.
#
# **A wrong P.** The error in P passes straight into both groups.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The results together

# %% tags=["with"]
cl.studies.compare()

# %% [markdown]
# Here −0.30 means 30 percentage points too low. A difference between M and P does not, by itself, tell you which estimate to trust. You need to know *why* they differ.

# %% [markdown] tags=["slide"]
# ## Work it: why the sampling decides
#
# Take 1,000 people from the population, and draw two samples.
#
# | | TN | FN | FP | TP | Low-risk survival | Sensitivity |
# | --- | --- | --- | --- | --- | --- | --- |
# | The population | 400 | 100 | 200 | 300 | 80% | 75% |
# | Keep a quarter of the survivors | 100 | 100 | 50 | 300 | **50%** | 75% |
# | Keep a quarter of the low-risk | 100 | 25 | 200 | 300 | 80% | **92%** |
#
# Choosing by **outcome** thins a column, which leaves sensitivity and specificity alone. Choosing by **risk group** thins a row, which leaves each group's survival alone.

# %% [markdown] tags=["slide"]
# ### Adjusting in one step
#
# The **odds** of surviving are S/(1 − S): survival of 80% is odds of 4. Lesson 7's formulas come down to this:
#
# $$\text{adjusted odds} = \text{the group's odds} \times \frac{\text{odds}(P)}{\text{odds}(M)}$$
#
# The first sample has 150 survivors and 400 deaths, so odds(M) is 150/400. The population has 600 and 400. The ratio is 4.
#
# The sample's low-risk group has odds of 1. Four times that is 4, which is survival of 4/(4 + 1) = 80%.

# %% [markdown] tags=["slide"]
# ## One check
#
# If adjusting is right, it also predicts what share of the population is high-risk. This **implied share** is the true positives plus the false positives:
#
# $$\text{sens} \times (1 - P) + (1 - \text{spec}) \times P$$
#
# The first sample above has specificity 100/150. It implies 0.75 × 0.4 + 1/3 × 0.6 = 50%, which is the population's real share.
#
# **Your turn.** What does the second sample imply?
#
# <details><summary>Check your answer</summary>
#
# Its sensitivity is 300/325 and its specificity is 100/300. It implies 0.923 × 0.4 + 2/3 × 0.6 = 77%. The real share is 50%, so do not trust this adjustment.
#
# </details>

# %% [markdown]
# Compare with the *population's* high-risk share, from a registry for example. Agreement with the sample's own share proves nothing. Chance alone moves the implied share by a few points in a study of this size. A larger mismatch shows that the assumption, or P, is wrong. A match is reassuring, but it is not proof.

# %% [markdown]
# ## Explore: how sure is an adjusted value?
#
# P is itself an estimate, from a registry or an earlier study. Here 200 random samples are each adjusted to their own estimate of P. About 95% of the intervals should hold the truth. That share is their **coverage**.
#
# 1. Let P come from only 200 patients. What is the coverage now?
# 2. Tick **Allow for the error in P**.

# %% tags=["slide"]
cl.explore.coverage()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Treating that P as exact gives intervals that are much too short: only 64% hold the truth. Allowing for its standard error, the typical size of its chance error, widens them, and coverage returns to 95%.
#
# No interval allows for a P from the wrong population, or for a sensitivity that does not carry over. If you doubt P, show the result for several values.
#
# </details>

# %% [markdown] tags=["slide"]
# ## What to report
#
# **Always:** how the sample was chosen, the Kaplan-Meier curves with numbers at risk, and sensitivity and specificity with intervals at each horizon.
#
# **If P is known, add:**
#
# - P, its source and its standard error;
# - adjusted survival *beside* Kaplan-Meier, with the assumption in words;
# - the implied high-risk share, against the population's.
#
# **If P is not known,** stop there. Readers can then adjust to their own population.

# %% [markdown]
# Give adjusted values as points at chosen horizons, and never join them into a curve. Each horizon is adjusted separately, so they need not even fall with time.

# %% [markdown] tags=["slide"]
# ## In code


# %% tags=["with"]
def odds(share):
    return share / (1 - share)


sample = cl.simulate.validation_sample("outcome", n=800, seed=1)
matrix = cl.confusion_matrix(sample, t0=5)
shift = odds(0.6) / odds(matrix.sample_survival)
for name, group in sample.groups.items():
    shifted = odds(cl.kaplan_meier(group).survival_at(5)) * shift
    print(f"{name}: adjusted survival {shifted / (1 + shifted):.3f}")

# %% [markdown]
# The library's call agrees. Its intervals combine the errors in both curves, in the sizes of the groups, and in P.

# %% tags=["slide"]
cl.adjusted_survival(sample, t0=5, population_survival=0.6, population_std_err=0.01)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 9b: A marker is measured in all who died within three years, and in a random tenth of those who did not. What estimates each group's three-year survival?
# + Adjusting, to the whole cohort's P | The sample was chosen on the status at the horizon, so sensitivity and specificity carry over.
# - Kaplan-Meier, on the measured patients | Nine in ten survivors are missing, so both curves are far too low.
# - Neither Kaplan-Meier nor adjusting | Within each column the sample is fair, and that is all that adjusting needs.

# %% [raw] tags=["quiz", "with"]
# 9c: A clinic sees a larger share of high-risk patients than the population has. Within each group, they are typical. What is the test's sensitivity there?
# + Higher than in the population | With more high-risk patients, more of both the deaths and the survivors are called high-risk.
# - The same as in the population | Sensitivity is safe from a change in the column totals alone. It does change with the case mix.
# - Lower than in the population | It is specificity that falls. A larger share of the deaths now come from the high-risk group.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Adjust when the sample was chosen on its outcome at T₀. Keep Kaplan-Meier when it was chosen on risk group. If its patients are sicker throughout, neither is safe.
# 2. Adjusting assumes that sensitivity and specificity carry over. Check the implied high-risk share.
# 3. Show both estimates, and allow for the error in P.

# %% [markdown]
# ### The same in lifelines and in R
#
# Neither lifelines nor R's survival package has this adjustment or its interval. Take each group's Kaplan-Meier value from either, as in lesson 8, and shift its odds as above. If you know each patient's chance of being sampled, both can instead weight the curves by it, which also works at other horizons.
#
# ### Sources
#
# The adjustment is from D. Krstajic, arXiv:1611.01480. The simulations, the interval and the check are this course's own.
#
# **Next:** [the exercises](../exercises/09_when_to_adjust.ipynb), then [10. Two real validations](10_two_real_validations.ipynb).

# %% tags=["pins"]
random, outcome = cl.studies.compare(["random", "outcome"]).designs
PINS = [
    ("50%", outcome.kaplan_meier[:, 0].mean()),
    ("80%", outcome.adjusted[:, 0].mean()),
    ("0.30", -outcome.bias("kaplan_meier")[0]),
    ("30", -100 * outcome.bias("kaplan_meier")[0]),
    ("2.8", 100 * random.rmse("kaplan_meier")[1]),
    ("1.9", 100 * random.rmse("adjusted")[1]),
    *zip(
        ["400", "100", "200", "300", "50", "25"],
        [500 * 0.8, 500 * 0.2, 500 * 0.4, 500 * 0.6, 200 / 4, 100 / 4],
        strict=True,
    ),
    ("60% 0.6", (0.8 + 0.4) / 2),
    ("75% 0.75", 300 / (300 + 100)),
    ("92% 0.923 300/325", 300 / (300 + 25)),
    ("150", 100 + 50),
    ("600", 400 + 200),
    ("150/400", (100 + 50) / (100 + 300)),
    ("100/150", 100 / (100 + 50)),
    ("100/300", 100 / (100 + 200)),
    ("50%", cl.subgroup_survival(0.75, 100 / 150, 0.6).high_risk_share),
    ("77%", cl.subgroup_survival(300 / 325, 100 / 300, 0.6).high_risk_share),
]
SAYS = [
    ("64%", cl.explore.coverage, {"registry": 200}),
    ("95%", cl.explore.coverage, {"registry": 200, "allow": True}),
]
GIVEN = "45 40% 0.4 1,000 800"
