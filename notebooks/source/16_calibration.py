# %% [markdown] tags=["slide"]
# # 16. Is the prediction right?
#
# A woman in Germany has had surgery for breast cancer. A model built in Rotterdam gives her a 60% risk of recurrence or death within five years.
#
# The model is known to rank patients fairly well: those with higher risks tend to relapse sooner.
#
# **Can you tell her "60%"?**

# %% [markdown]
# By the end you can work out a concordance by hand, judge whether predicted risks are right, and mend them if they are not. You need lessons 8 to 10, and 12. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Two questions for a model
#
# **[Discrimination](../docs/glossary.md#discrimination): is the order right?** Take two patients. Did the one with the higher predicted risk have the event first? The share of pairs where they did is the **[concordance](../docs/glossary.md#concordance)**, also called the *C-index* or *Harrell's C*. A coin toss gets 0.5, and a perfect order gets 1.
#
# **[Calibration](../docs/glossary.md#calibration): are the numbers right?** Of 100 patients given a risk of 60%, do about 60 have the event by the horizon?
#
# Neither is enough alone. Give everyone the true average risk, and the numbers are right but tell nobody apart.

# %% [raw] tags=["predict", "slide"]
# 16a: A model has a concordance of 0.70. A fault in the software halves every risk that it prints. What is its concordance now?
# + Still 0.70 | In every pair, the same patient has the higher risk. Concordance sees only the order.
# - 0.35 | That would be worse than a coin toss, with most pairs the wrong way round. Has any pair changed its order?
# - Lower, but above 0.5 | The risks are now wrong, and closer together. But concordance never asks how far apart two risks are.

# %% [markdown]
# ## Explore: spoil a model
#
# These 2,000 patients are simulated, and the model starts out right. They are sorted by predicted risk into five groups. The **calibration plot** sets each group's average prediction against its **observed risk**, which is 1 − Kaplan-Meier. Right predictions lie near the diagonal. Of the four measures beside it, watch the concordance. The other three are explained below.
#
# 1. Set the level to 0.5, which halves every predicted hazard. Where do the dots go? What does the concordance do?
# 2. Put the level back to 1, and set the spread to 2, which pulls the predictions apart. Whose risk is now too high, and whose too low?

# %% tags=["slide"]
cl.explore.spoil_a_model()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At half the level, every dot lies above the diagonal: more patients have the event than were predicted to.
#
# At twice the spread, high risks are too high and low risks too low. The dots lie flatter than the diagonal, though the average is nearly right.
#
# The concordance never moves. O/E catches the wrong level, and the slope catches the wrong spread.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Work it: concordance
#
# A pair is **usable** if we know who had the event first. So take each death, and pair it with everyone seen to outlive it. The pair is **concordant** if the one who died had the higher risk. With equal risks, it counts as half a concordant pair. Here are five patients' years to death, and their predicted risks.
#
# | | Years | Risk | Outlived by | Concordant |
# | --- | --- | --- | --- | --- |
# | A | 1 | 70% | B, C, D, E | 4 |
# | B | 2+ | 30% | not known | |
# | C | 3 | 40% | D, E | 1 |
# | D | 4 | 50% | E | 1 |
# | E | 6+ | 10% | not known | |
#
# Six of the seven usable pairs are concordant: 6/7 = 0.86.

# %% [markdown]
# The one failure is C, who died before D with a lower risk. B and C are not a usable pair: B left at year 2, and may have died before C or after.
#
# A patient censored at the very time of a death outlived it, as in lesson 2. Two deaths at the same time are not a usable pair.
#
# Concordance is a close relative of lesson 8's AUC, but has no horizon. It depends on which pairs censoring hides, so compare it between studies with care.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# | Patient | F | G | H | J | K |
# | --- | --- | --- | --- | --- | --- |
# | Years to death | 1+ | 2 | 3 | 5+ | 7 |
# | Predicted risk | 20% | 60% | 30% | 30% | 40% |
#
# Count the pairs, and find the concordance. The number of concordant pairs need not be whole.

# %% tags=["answer", "with"]
answer = {"usable pairs": "5", "concordant pairs": "3.5", "concordance": "0.70"}
check("16.t1", answer)

# %% [raw] tags=["key"]
# kind = "concordance"
# series = "1+ 2 3 5+ 7"
# risks = [0.2, 0.6, 0.3, 0.3, 0.4]
# hints = ["G, H and K died. Who was seen to outlive each?", "H and J have equal risks. That pair is usable, and counts as half a concordant pair."]

# %% [markdown] tags=["solution"]
# **Solution.** G is outlived by H, J and K, and has a higher risk than all three. H is outlived by J, with an equal risk, and by K, with a higher one. Nobody outlives K. That makes 3.5 concordant pairs out of 5, or 0.70.

# %% [markdown] tags=["slide"]
# ## Right on average? Observed against expected
#
# Go back to patients A to E, whose years to death were **1, 2+, 3, 4, 6+**. Their predictions were risks of death by year 5.
#
# - The **expected** risk is their average: (70% + 30% + 40% + 50% + 10%)/5 = 40%.
# - The **observed** risk is 1 − Kaplan-Meier: 1 − (4/5 × 2/3 × 1/2) = 73%.
#
# The **[observed/expected ratio](../docs/glossary.md#observed-to-expected-ratio)**, O/E, is 73%/40% = 1.83. Above 1, the model predicts too few events. Below 1, it predicts too many.

# %% [markdown]
# Do not use the plain share who died, 3/5. That counts B as a survivor. Five patients only show the arithmetic: as a rule of thumb, a real check needs 100 events or more. With a competing event, the observed risk is lesson 14's cumulative incidence.

# %% [markdown] tags=["slide"]
# ## Right in spread? The slope
#
# A model can be right on average, and wrong for nearly everyone. So ask whether patients differ as much as it says.
#
# Suppose the model gives one patient 4 times the hazard of another, and the data show only 2 times. That is two doublings predicted, and one seen. The **[calibration slope](../docs/glossary.md#calibration-slope)** is the doublings seen for each one predicted: here 0.5. A Cox model estimates it from all the patients at once.
#
# A slope of 1 is right. Below 1, the predictions are too extreme. Above 1, they are too close together.

# %% [markdown]
# The slope is not the steepness of the dots in the plot, which also changes with the level. A slope below 1 is common in new patients. A model built on few events learns their chance quirks too, which is called [**overfitting**](../docs/glossary.md#overfitting). On the patients who built it, a model's slope is bound to be about 1. So test it on others.

# %% [markdown] tags=["slide"]
# ## Both at once: the Brier score
#
# Score the outcome as 1 for a death by year 5, and 0 for none. Take away the predicted risk, and square.
#
# | | Risk | Outcome | Squared error | Weight |
# | --- | --- | --- | --- | --- |
# | A | 0.7 | 1 | (1 − 0.7)² = 0.09 | 1 |
# | B | 0.3 | not known | | 0 |
# | C | 0.4 | 1 | 0.36 | 4/3 |
# | D | 0.5 | 1 | 0.25 | 4/3 |
# | E | 0.1 | 0 | 0.01 | 4/3 |
#
# Everyone starts with a censoring weight of 1, as in lesson 8. B's is shared among the three followed for longer.

# %% [markdown] tags=["slide"]
# Multiply each squared error by its weight, add up, and divide by the five patients. That is the **[Brier score](../docs/glossary.md#brier-score)**:
#
# (0.09 + 0.48 + 0.333 + 0.013)/5 = 0.18
#
# With no censoring, it is the plain average of the squared errors.
#
# Lower is better. It rewards both discrimination and calibration.
#
# A Brier score needs a yardstick. With no model, you would give everyone the observed risk, and score risk × (1 − risk). That is 0.25 when half have the event, but only 0.09 when a tenth do. A useful model scores less.

# %% [markdown]
# ## Explore: from Rotterdam to Germany
#
# A Cox model turns lesson 10's score into a risk for each woman. It was fitted in Rotterdam, and is tested here on the 686 German women. That is an [**external validation**](../docs/glossary.md#external-validation).
#
# 1. Move the horizon to 5 years. Does the diagonal pass through the intervals? Find the dot near 60%.
# 2. Move it to 1 year. Is the model as good there?

# %% tags=["slide"]
cl.explore.external_validation()

# %% [markdown] tags=["slide"]
# ### What Germany showed
#
# <details><summary>Open this after you have tried both steps</summary>
#
# | At five years | Germany (95% interval) | Compare with |
# | --- | --- | --- |
# | Observed risk | 50.8% (46.4% to 55.4%) | 50.9% expected |
# | O/E | 1.00 (0.91 to 1.09) | 1 |
# | Slope | 1.07 (0.83 to 1.31) | 1 |
# | Brier score | 0.226 | 0.250 with no model |
# | Concordance, over all follow-up | 0.65 (0.62 to 0.68) | 0.5 for a coin toss |
#
# At five years the model held, though the lowest group did worse than predicted. "About 60%" was fair, for women treated then.
#
# At one year, 8.4% had the event where 11.4% were expected, though that rests on only 56 events. Calibration belongs to one horizon and one population.
#
# </details>

# %% [markdown]
# The German women did better than Rotterdam's overall, and in lesson 10 that led the adjustment astray. The model expected it, because it knew each woman's tumour. It knew nothing of treatment, which also differed, so some of its success may be errors that cancel.
#
# A different case mix alone does not spoil a right model. It can change the concordance, since similar patients are harder to rank.

# %% [markdown] tags=["slide"]
# ## Mending the sicker hospital
#
# Lesson 9 left one case unsolved: a hospital where every hazard is doubled. Its groups' five-year survival is 64% and 16%. In your population, half are high-risk and overall survival, P, is 60%.
#
# Multiplying a hazard by a number raises survival to that power, the xʸ key: doubling squares it. So try powers until the two groups' average comes to P.
#
# | Power | Low-risk | High-risk | Average |
# | --- | --- | --- | --- |
# | 1 | 64% | 16% | 40% |
# | 0.6 | 77% | 33% | 55% |
# | **0.5**, the square root | **80%** | **40%** | **60%** |
#
# Those are lesson 9's true values. This is **[recalibration](../docs/glossary.md#recalibration)**.

# %% [markdown]
# The same step mends a model's predictions, patient by patient: turn the risk into survival, raise that to the power, and turn it back. Papers call it *updating the baseline hazard*. The average is then bound to be right, which proves nothing. Check the plot again, in other patients.

# %% [markdown]
# ## Explore: two mends
#
# A study is too gloomy, and the **factor** says by how much. Both mends use P. Lesson 9's adjustment **shifts the odds**. Recalibration **scales the hazards**.
#
# 1. Raise the factor to 2, which is the sicker hospital, and then to 4. Which mend keeps both groups on the truth?
# 2. Change the cause to **survivors left out**, a sample chosen on outcome. Which mend works now?

# %% tags=["slide"]
cl.explore.two_mends()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# With every hazard doubled, shifting the odds gives the high-risk group 30%, where the truth is 40%. Scaling the hazards is exact.
#
# When the sample was chosen on outcome, it is the other way round. Each mend undoes one cause, so you must know how the sample arose.
#
# Scaling needs your population's case mix, and assumes that the hazard ratios between patients carry over. It changes neither the concordance nor the slope, so it cannot mend predictions that are too extreme.
#
# </details>

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

time = np.array([1, 2, 3, 4, 6])
event = np.array([1, 0, 1, 1, 0])
risk = np.array([0.7, 0.3, 0.4, 0.5, 0.1])

usable = concordant = 0
for i in np.flatnonzero(event):
    outlived = (time > time[i]) | ((time == time[i]) & (event == 0))
    usable += outlived.sum()
    concordant += np.sum(risk[outlived] < risk[i]) + np.sum(risk[outlived] == risk[i]) / 2
print(f"concordance {concordant / usable:.2f}")

# %% tags=["with"]
cl.concordance(cl.Cohort(time, event, score=risk))

# %% [markdown] tags=["slide"]
# Here is the German validation. Five years is 1,826 days.

# %% tags=["with"]
dutch, german = cl.datasets.rotterdam(), cl.datasets.gbsg()
predicted = cl.cox(dutch, ["score"]).predicted_risk(1826, german)
cl.calibration(german, 1826, predicted)

# %% [markdown] tags=["slide"]
# And here is the sicker hospital, with its two groups' survival turned into risks, and P. The library finds the same power.

# %% tags=["with"]
cl.recalibrate([1 - 0.64, 1 - 0.16], 0.6)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 16b: A paper reports a concordance of 0.85, and nothing else. The model gives your patient a risk of 30%. What do you know?
# + It ranks well, but the 30% is untested | The true risk could be far higher or lower. Ask for a calibration plot.
# - The 30% is close to the truth | Halving every risk would leave the concordance at 0.85.
# - The model is right for 85% of patients | Concordance counts pairs in the right order. It does not count patients.

# %% [raw] tags=["quiz", "slide"]
# 16c: In new patients, O/E is 1.00 and the slope is 0.6. The model gives your patient one of its highest risks. What is their real risk likely to be?
# + Lower than predicted | A slope below 1 means that the predictions are too extreme at both ends.
# - As predicted | O/E is about the average. Errors at the two ends can cancel.
# - Higher than predicted | That holds for the lowest predictions. Real risks lie nearer the middle than the model says.

# %% [raw] tags=["quiz", "slide"]
# 16d: A model has a Brier score of 0.09, in patients of whom a tenth have the event. Is that good?
# + It is no better than having no model | Telling everyone 10% scores 0.1 × 0.9 = 0.09.
# - Yes, it is far below 0.25 | That yardstick is for an event that half the patients have. Rare events give low scores.
# - Yes, it is wrong for only 9% of patients | The score is an average squared error. It is not a share of patients.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Concordance judges the order. Calibration judges the numbers. A patient's risk needs both.
# 2. Check calibration in new patients, at the horizon you will use: the plot, O/E and the slope.
# 3. If every hazard is off by one factor, raise every predicted survival to one power.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give the German concordance, 0.65, and the slope, 1.07. For the slope, follow-up is cut at the horizon, and the covariate is the log of the predicted cumulative hazard.
#
# In Python:
#
# ```python
# import pandas as pd
# from lifelines import CoxPHFitter
# from lifelines.utils import concordance_index
#
# print(concordance_index(german.time, -predicted, german.event))  # it expects high to mean long-lived
# cut = {"time": np.minimum(german.time, 1826), "event": german.event & (german.time <= 1826)}
# data = pd.DataFrame({**cut, "x": np.log(-np.log(1 - predicted))})
# print(CoxPHFitter().fit(data, "time", "event").params_["x"])
# ```
#
# In R:
#
# ```r
# library(survival)
# index <- function(over20, over50, d) 0.23 * over20 + 0.27 * over50 + 0.43 * log(d$nodes) + 0.23 * (d$grade == 3)
# dutch <- subset(rotterdam, nodes > 0)
# dutch$score <- index(dutch$size != "<=20", dutch$size == ">50", dutch)
# german <- transform(gbsg, score = index(size > 20, size > 50, gbsg))
# model <- coxph(Surv(ifelse(recur == 1, rtime, dtime), pmax(recur, death)) ~ score, data = dutch)
# german$risk <- 1 - drop(summary(survfit(model, german), times = 1826)$surv)
# concordance(Surv(rfstime, status) ~ risk, data = german, reverse = TRUE)$concordance
# coef(coxph(Surv(pmin(rfstime, 1826), status * (rfstime <= 1826)) ~ log(-log(1 - risk)), data = german))
# ```
#
# ### Sources
#
# The data and the plan of the validation are from Royston and Altman, *BMC Medical Research Methodology* 13:33, 2013, by way of R's survival package (T. Therneau; LGPL 2 or later). The score is this course's own, for teaching only. These women were treated decades ago, and their risks are not today's. Concordance is from Harrell and colleagues (*JAMA*, 1982), and the Brier score under censoring from Graf and colleagues (*Statistics in Medicine*, 1999).
#
# **Next:** [the exercises](../exercises/16_calibration.ipynb), then [17. Revision](17_revision.ipynb).

# %% tags=["pins"]
five, one = (
    cl.calibration(german, t0, cl.cox(dutch, ["score"]).predicted_risk(t0, german), groups=5) for t0 in (1826, 365)
)
order, small = cl.concordance(german), cl.calibration(cl.Cohort(time, event), 5, risk)
yours = cl.concordance(cl.Cohort([1, 2, 3, 5, 7], [0, 1, 1, 0, 1], score=[0.2, 0.6, 0.3, 0.3, 0.4]))
hospital = np.array([0.8, 0.4]) ** 2
assert five.groups[0].lower > five.groups[0].predicted
assert all(group.lower < group.predicted < group.upper for group in five.groups[1:])
PINS = [
    ("0.86 6/7", concordant / usable),
    ("0.70", yours.estimate),
    ("3.5", yours.estimate * yours.pairs),
    ("0.35", 0.7 / 2),
    *zip(["73%", "40%", "1.83"], [small.observed, small.expected, small.ratio], strict=True),
    ("0.5", np.log(2) / np.log(4)),
    *zip(["0.09", "0.36", "0.25", "0.01"], errors := np.delete(event - risk, 1) ** 2, strict=True),
    *zip(["0.48", "0.333", "0.013"], 4 / 3 * errors[1:], strict=True),
    ("0.18", small.brier),
    ("56", np.sum(german.event & (german.time <= 365))),
    *zip(["1.00", "0.91", "1.09"], [five.ratio, *five.ratio_interval], strict=True),
    ("0.09", 0.1 * 0.9),
    ("686", len(german)),
    *zip(["50.8%", "46.4%", "55.4%", "50.9%"], [five.observed, *five.observed_interval, five.expected], strict=True),
    *zip(["1.07", "0.83", "1.31"], [five.slope, *five.slope_interval], strict=True),
    *zip(["0.226", "0.250"], [five.brier, five.null_brier], strict=True),
    *zip(["0.65", "0.62", "0.68"], [order.estimate, order.lower, order.upper], strict=True),
    ("60%", five.groups[3].predicted),
    *zip(["8.4%", "11.4%"], [one.observed, one.expected], strict=True),
    *zip(["64%", "16%", "40%"], [*hospital, hospital.mean()], strict=True),
    *zip(["77%", "33%", "55%"], [*hospital**0.6, np.mean(hospital**0.6)], strict=True),
    *zip(["80%", "40%", "60%"], [*hospital**0.5, np.mean(hospital**0.5)], strict=True),
    ("0.5", cl.recalibrate(1 - hospital, 0.6).power),
]
SAYS = [("30% 40%", cl.explore.two_mends, {"factor": 2})]
GIVEN = "14 16 17 60 0.2 0.3 0.4 100 2,000 70% 50% 20% 10% 0.7 0.1 0.9 1,826 0.85 85% 1.00 0.6 9%"
PEERS = "0.65 1.07"
