# %% [markdown] tags=["slide"]
# # 8. Censoring at T₀
#
# A patient called high-risk moves abroad after three years, alive and well.
#
# At the five-year horizon, **is that patient a true positive or a false positive?**
#
# Nobody knows. Every real study has such patients, and the confusion matrix has no cell for them.

# %% [markdown]
# By the end you can fill in a confusion matrix from censored data, say when it can be trusted, and read an ROC curve at a horizon. Allow 45 minutes. To make the figures live, choose **Run ▸ Run All Cells**.

# %%
import course_lib as cl

# %% [markdown] tags=["slide"]
# ## Who can be classified?
#
# | Follow-up ended with | When | At T₀ the patient is |
# | --- | --- | --- |
# | The event | At or before T₀ | Positive |
# | The event | After T₀ | Negative |
# | A censoring | At or after T₀ | Negative |
# | A censoring | Before T₀ | **Unknown** |

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 8a: Patients are lost purely by chance. You leave out those whose outcome is unknown, and count the rest. Which column of the matrix loses the larger share of its patients?
# + The negatives | To be a known negative you must stay for the whole five years. A positive needs to stay only until the event.
# - The positives | Many positives have their event early, before there is much chance to lose them.
# - Neither, since the loss is by chance | This is lesson 1's trap again. Those who live longer have more time in which to be lost.

# %% [markdown]
# ## Explore: censor the 800
#
# These are lesson 6's patients, so we know the true matrix. The two scales at the bottom compare three ways of handling the unknown. The second and third are explained in the next two sections.
#
# 1. Raise the censoring to 30%. The sentence says what share of each column has become unknown. Which loses more?
# 2. Choose **low-risk group only**. What happens to "Leave out the unknown"?
# 3. Choose **before each one's own event**. Do the curves still follow the dashed ones?

# %% tags=["slide"]
cl.explore.censoring()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The negative column drains fastest. If both groups are censored alike, leaving out the unknown does only modest harm to sensitivity and specificity. If one group loses more, it goes badly wrong. Splitting by Kaplan-Meier stays near the truth in both cases, though it gets noisy when few patients remain.
#
# The third kind of censoring lifts both curves above the truth. We return to it below.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Work it: split each group by its curve
#
# Lesson 6 read the curves from the matrix. Now go the other way, since Kaplan-Meier already allows for censoring.
#
# A study has 120 low-risk and 80 high-risk patients. At T₀ their curves stand at 75% and 40%.
#
# | | Negative | Positive |
# | --- | --- | --- |
# | **Low-risk** | 120 × 0.75 = 90 | 120 − 90 = 30 |
# | **High-risk** | 80 × 0.40 = 32 | 80 − 32 = 48 |
#
# Sensitivity is 48/78 = 61.5%. Specificity is 90/122 = 73.8%. The sample's survival, M, is 122/200 = 61%.

# %% [markdown]
# The cells are now estimates, and need not be whole numbers. With no censoring they are the plain counts. This is the method that the course uses from here on.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# There are 150 low-risk and 50 high-risk patients. At T₀ their curves stand at 80% and 30%. Find the four cells, the sensitivity and the specificity.
#
# <details><summary>Check your answer</summary>
#
# TN = 120, FN = 30, FP = 15 and TP = 35.
#
# Sensitivity is 35/65 = 53.8%. Specificity is 120/135 = 88.9%.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Heagerty's estimator
#
# Krstajic's paper, which lesson 7 followed, uses a close relative. **Heagerty's estimator** fills the high-risk row in the same way. But it takes the column totals from a third curve, of all the patients **pooled** together.
#
# The two methods usually agree closely. When the groups are censored very differently, the pooled curve is biased, and the rows no longer fit the totals.
#
# Take high-risk **1+, 1+, 2, 3** and low-risk **6+, 7+, 8+, 9+**, at T₀ = 5. The high-risk curve is at zero, so TP = 4. The pooled curve is at 5/6 × 4/5 = 2/3, so only 8 × 1/3 = 2.67 are positive. The "sensitivity" is 4/2.67 = **150%**. Its authors knew that this could happen, and offered a smoothed version too.

# %% [markdown] tags=["slide"]
# ## The paper's censored example
#
# The paper censors 30% of its patients. It then finds a sensitivity of 0.5706 and a specificity of 0.6374, and goes on as in lesson 7:
#
# | P | 0.1 | 0.2 | 0.28125 | 0.5 | 0.7 | 0.9 |
# | --- | --- | --- | --- | --- | --- | --- |
# | Low-risk survival | 0.1416 | 0.2707 | 0.3674 | 0.5975 | 0.7760 | 0.9304 |
# | High-risk survival | 0.0660 | 0.1371 | 0.1991 | 0.3886 | 0.5972 | 0.8512 |
#
# So prevalence matters just as much under censoring.
#
# But its Kaplan-Meier values are now 0.4238 and 0.2463. Before censoring, the same patients gave 0.3575 and 0.205. **Why did they rise?**

# %% [markdown] tags=["slide"]
# <details><summary>Why the paper's curves rose</summary>
#
# The paper censors each chosen patient at a random fraction of *their own* event time. A patient who leaves early is therefore likely to be one who would have died early. That is informative censoring, as in lesson 4, and it is the third choice in the figure above.
#
# It is not bad luck. With endless patients, censored in this way, the curves would settle at 0.437 and 0.270.
#
# So this particular error comes from the censoring, not from prevalence. It pushes both groups the same way, so sensitivity and specificity suffer little. That is a point for the paper: at the true P of 0.28125, its table removes most of the error. Do not count on such luck. Only lesson 4's best and worst cases are safe from informative censoring.
#
# </details>

# %% [markdown]
# To move P for this example, choose the test "Lesson 8, censored" in the first figure of lesson 7.

# %% [markdown] tags=["slide"]
# ## Every cut at once
#
# A score has a sensitivity and a specificity for each cut. The **ROC curve** plots them all: the share of positives caught, against the share of negatives falsely alarmed.
#
# A useless score follows the diagonal. A perfect one reaches the top left corner.
#
# The **area under the curve (AUC)** has a plain meaning. Pick one positive and one negative patient at random. The AUC is the chance that the positive one has the higher score.

# %% [markdown]
# ## Explore: the ROC curve at T₀
#
# These are 800 simulated patients with lesson 6's risk score, now with some censoring.
#
# 1. Move the cut. Does the curve change, or only the dot? Does the AUC?
# 2. Move the horizon. Why does the whole curve change now?
# 3. Go to the shortest horizon. Why is the curve so jagged?

# %% tags=["slide"]
cl.explore.roc()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The cut picks a point on the curve, and leaves the AUC alone. The horizon changes who is positive, so each horizon has its own curve. This score ranks about equally well at all horizons, but many fade with time, so always give an AUC with its T₀. At a short horizon there are few positives, and each one makes a large step.
#
# </details>

# %% [markdown]
# ROC stands for receiver operating characteristic, a name left over from radar. This figure handles censoring by weighting. If the chance of escaping censoring until year 4 is one half, each death seen then counts as two. That assumes that censoring does not depend on the score, and its negatives are those followed *beyond* T₀. Its points can differ a little from those of the split by Kaplan-Meier.

# %% [markdown] tags=["slide"]
# ## In code
#
# Here are 686 real patients from a German breast cancer trial, at five years (1,826 days).

# %% tags=["with"]
gbsg = cl.datasets.gbsg()
low, high = gbsg.groups["Low-risk"], gbsg.groups["High-risk"]

tn = len(low) * cl.kaplan_meier(low).survival_at(1826)
fp = len(high) * cl.kaplan_meier(high).survival_at(1826)
fn, tp = len(low) - tn, len(high) - fp
print(f"sensitivity {tp / (tp + fn):.3f}, specificity {tn / (tn + fp):.3f}")

# %% [markdown]
# The library's call agrees. Add `method="heagerty"` for the paper's estimator.

# %% tags=["slide"]
cl.confusion_matrix(gbsg, t0=1826)

# %% tags=["with"]
cl.roc_curve(gbsg, t0=1826)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 8b: With T₀ at 5 years, a patient called high-risk is censored at 7 years. What are they?
# + A false positive | They were seen event-free beyond T₀. What happened later does not matter.
# - Unknown | Only a censoring before T₀ hides the outcome at T₀.
# - A true positive | That needs an event by 5 years, and they had none.

# %% [raw] tags=["quiz", "with"]
# 8c: A score has an AUC of 0.75 at five years. What does that mean?
# + It ranks three in four death-survivor pairs correctly | A patient who dies by then outscores one who does not, three times in four.
# - It puts three in four patients in the correct group | That depends on a cut and on the prevalence. The AUC uses no cut.
# - Three in four of its high-risk patients die by then | That would be the PPV of one particular cut.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Patients censored before T₀ cannot be classified. Do not drop them: split each group by its own curve.
# 2. That needs independent censoring within each group, just as Kaplan-Meier does.
# 3. The ROC curve shows every cut of a score, at one horizon.

# %% [markdown]
# ### The same in lifelines and in R
#
# Neither has the matrix built in. Both give the two curves' heights, 0.584 and 0.285, and the rest is the arithmetic above.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# for group in (low, high):
#     print(KaplanMeierFitter().fit(group.time, group.event).predict(1826))
# ```
#
# In R:
#
# ```r
# library(survival)
# score <- with(gbsg, 0.23 * (size > 20) + 0.27 * (size > 50) + 0.43 * log(nodes) + 0.23 * (grade == 3))
# summary(survfit(Surv(rfstime, status) ~ I(score > 0.95), data = gbsg), times = 1826)$surv
# ```
#
# ### Sources
#
# The censored example is Fig 4 and Table 4 of D. Krstajic, arXiv:1611.01480. Our table is worked from its printed sensitivity and specificity, so a last digit can differ. Our figure censors a reconstruction of its patients, so those curves are near the paper's, not the same. The estimator is from Heagerty, Lumley and Pepe (Biometrics, 2000), and is `method = "KM"` in R's survivalROC package. Lesson 10 credits the breast cancer data.
#
# **Next:** [the exercises](../exercises/08_censoring_at_t0.ipynb), then [9. When to adjust](09_when_to_adjust.ipynb).

# %% tags=["pins"]
import numpy as np

table_4 = [cl.subgroup_survival(0.5706, 0.6374, p) for p in (0.1, 0.2, 0.28125, 0.5, 0.7, 0.9)]
odd = cl.confusion_matrix(
    cl.Cohort([1, 1, 2, 3, 6, 7, 8, 9], [0, 0, 1, 1, 0, 0, 0, 0], [1] * 4 + [0] * 4), 5, "heagerty"
)
slices = -np.log((np.arange(2_000_000) + 0.5) / 2_000_000)
endless = [
    cl.simulate.censor(cl.Cohort(slices / rate, slices > 0), 0.3, "before_event") for rate in cl.datasets.PAPER_RATES
]
uncensored = cl.confusion_matrix(cl.datasets.paper_example(), 5)
PINS = [
    *zip(["0.1416", "0.2707", "0.3674", "0.5975", "0.7760", "0.9304"], [r.low_risk for r in table_4], strict=True),
    *zip(["0.0660", "0.1371", "0.1991", "0.3886", "0.5972", "0.8512"], [r.high_risk for r in table_4], strict=True),
    *zip(["0.437", "0.270"], [cl.kaplan_meier(cohort).survival_at(5) for cohort in endless], strict=True),
    *zip(
        ["90", "30", "32", "48", "15", "35"],
        [120 * 0.75, 120 * 0.25, 80 * 0.4, 80 * 0.6, 50 * 0.3, 50 * 0.7],
        strict=True,
    ),
    ("61.5% 48/78", 48 / (48 + 30)),
    ("73.8% 90/122", 90 / (90 + 32)),
    ("61% 122/200", (90 + 32) / 200),
    ("53.8% 35/65", 35 / (35 + 150 * 0.2)),
    ("88.9% 120/135", 150 * 0.8 / (150 * 0.8 + 15)),
    ("150%", odd.sensitivity),
    ("2.67", odd.tp + odd.fn),
    ("2/3", odd.sample_survival),
    ("0.3575", uncensored.low.survival),
    ("0.205", uncensored.high.survival),
    ("0.584", tn / len(low)),
    ("0.285", fp / len(high)),
    ("686", len(gbsg)),
]
GIVEN = "45 800 30% 120 80 75% 40% 0.75 0.40 150 50 80% 1,826 0.1 0.2 0.28125 0.5 0.7 0.9"
GIVEN += " 0.5706 0.6374 0.4238 0.2463"  # As the paper prints them.
PEERS = "0.584 0.285"
