# %% [markdown] tags=["slide"]
# # 12. Hazards and Cox regression
#
# In Rotterdam, 2,982 women had surgery for breast cancer. Their doctors gave 339 of them hormonal therapy too.
#
# Five years on, 49% of the treated women were alive with no recurrence, against 58% of the rest. The hazard ratio for recurrence or death, treated over untreated, was **1.31** (95% interval 1.13 to 1.52).
#
# **Did the therapy harm them?**

# %% [markdown]
# By the end you can turn a hazard into a survival curve, work a Cox model by hand, and read a paper's table of adjusted hazard ratios. You need lessons 2 and 5. Allow 45 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## The hazard
#
# Some patients are followed for 100 years between them, and 20 die. That is 100 **patient-years**, a measure of [person-time](../docs/glossary.md#person-time). Their [**hazard**](../docs/glossary.md#hazard), the rate of events among those still at risk, averages 20/100 = 0.2 a year.
#
# Like a speed, a hazard has a unit of time, and can change at any moment. It is not a probability.

# %% [raw] tags=["predict", "with"]
# 12a: The hazard stays at 0.2 a year. What share of patients live five years?
# + 37% | The rate acts only on those still alive, so each year takes fewer than the year before.
# - None | Five times 0.2 is 1, but that is not a share of the patients. Fewer are left to die each year. | cumulative_hazard_as_risk
# - 80% | That takes 0.2 for the whole risk. It is a rate, and it acts all through the five years.

# %% [markdown]
# ## Explore: shape a hazard
#
# 1. Set all three hazards to 0.2, and check your prediction.
# 2. Set the middle hazard to 0. What does the survival curve do in those years?
# 3. Set the hazards to 0.5, 0 and 0. Compare survival at five years with your first try. What else is the same?

# %% tags=["slide"]
cl.explore.hazard_shape()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Even a constant hazard makes a curve that flattens, because fewer are left to die. With no hazard the curve is level. It never rises.
#
# Five years at 0.2 and two years at 0.5 both leave 37% alive. Both make a shaded area of 1, and survival depends on that area alone.
#
# </details>

# %% [markdown] tags=["slide"]
# ### The cumulative hazard
#
# The area under the hazard up to time *t* is the [**cumulative hazard**](../docs/glossary.md#cumulative-hazard), H(t). Three years at 0.2 give H = 3 × 0.2 = 0.6.
#
# That does not mean that 60% die. Each month takes a twelfth of 0.2, or a sixtieth, of those still alive. Multiply 36 factors of 59/60, as in lesson 2, and 55% are left. The function **exp**, the eˣ key on a calculator, does this with the time cut finer still:
#
# $$S(t) = \exp(-H(t))$$
#
# Here exp(−0.6) = 0.55. Do not forget the minus sign.

# %% [markdown]
# To estimate H from patients, divide the events by the number at risk at each event time, and add up. This is the [**Nelson-Aalen estimate**](../docs/glossary.md#nelson-aalen-estimate). For lesson 2's patients at month 10 it is 1/12 + 2/10 + 1/7 = 0.43. Then exp(−0.43) = 0.65, close to Kaplan-Meier's 0.63.

# %% [markdown] tags=["slide"]
# ## Work it: who dies next?
#
# [**Cox regression**](../docs/glossary.md#cox-regression) finds a hazard ratio without knowing the hazard's shape. Take five patients, in months.
#
# Control (C): **2, 7**. Treated (T): **3+, 5, 9+**.
#
# Try a ratio of 0.5: at any moment, a treated patient is half as likely to die as a control. So give each control a **weight** of 1, and each treated patient 0.5.
#
# At each death, look at those at risk, the [risk set](../docs/glossary.md#risk-set), and ask: if one of these dies now, what is the chance that it is the one who did?
#
# At month 2 the five weigh 1 + 1 + 0.5 + 0.5 + 0.5 = 3.5. A control died. That patient's chance was 1/3.5.

# %% [markdown] tags=["slide"]
# Do the same at every death. C is a control, who weighs 1, and T a treated patient, who weighs 0.5.
#
# | Month | At risk | Total weight | Who died | Chance |
# | --- | --- | --- | --- | --- |
# | 2 | 2C, 3T | 3.5 | Control | 1/3.5 |
# | 5 | 1C, 2T | 2 | Treated | 0.5/2 |
# | 7 | 1C, 1T | 1.5 | Control | 1/1.5 |
#
# The patient censored at month 3 counts at month 2, and then leaves.
#
# Multiply the three chances: 0.286 × 0.25 × 0.667 = 0.048. This is the [**partial likelihood**](../docs/glossary.md#partial-likelihood): how well a ratio of 0.5 explains who died. It is "partial" because it uses the order of the times and ignores the gaps between them.
#
# The Cox estimate is the ratio that makes it largest.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# Control: **2, 7**. Treated: **3+, 5, 9+**. Now try a ratio of 2, so that each treated patient weighs 2. Find the other two chances, and multiply all three. Give fractions, or three decimals.

# %% tags=["answer", "with"]
answer = {
    "month 5": "2/5",
    "month 7": "1/3",
    "partial likelihood": "1/60",
}
check("12.t1", answer)

# %% [raw] tags=["key"]
# kind = "partial_likelihood"
# series = ["2 7", "3+ 5 9+"]
# ratio = 2
# shown = 1
# layout = """
# | Month | At risk | Who died | Chance |
# | --- | --- | --- | --- |
# | 2 | 2C, 3T | Control | 1/8 |
# | 5 | 1C, 2T | Treated | {month 5} |
# | 7 | 1C, 1T | Control | {month 7} |
# | | | Product | {partial likelihood} |
# """
# hints = ["Add up the weights at risk: 1 for each control, and 2 for each treated patient.", "Divide the weight of the one who died by that total."]

# %% [markdown] tags=["solution"]
# **Solution.** At month 5 the risk set weighs 1 + 2 + 2 = 5, and a treated patient died: 2/5. At month 7 it weighs 3, and a control died: 1/3. The product is 1/8 × 2/5 × 1/3 = 1/60, or 0.017. So a ratio of 2 explains these deaths less well than 0.5 does.

# %% [markdown]
# ## Explore: find the peak
#
# Each bar is one risk set, shared out by weight. The solid block is the patient who died.
#
# 1. Slide the ratio down. Which ratio makes the product largest?
# 2. Go on to the far left. Which death becomes hard to explain?

# %% tags=["slide"]
cl.explore.likelihood_peak()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The peak is near 0.35. Software searches more finely and finds 0.34. Below that, the treated patient's death at month 5 becomes too unlikely.
#
# The peak is broad: a ratio of 1 does two thirds as well. So the 95% interval is wide, 0.03 to 3.85. More deaths make a sharper peak.
#
# If no treated patient had died, the curve would climb all the way to a ratio of 0, and there would be no estimate. Tied deaths need a small correction. Ours is Efron's, as in R.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Three or more groups
#
# Choose one [**reference group**](../docs/glossary.md#reference-group), whose weight is 1. Every other group gets its own ratio. In Rotterdam:
#
# | Tumour size | Hazard ratio | 95% interval |
# | --- | --- | --- |
# | Up to 20 mm | 1 (reference) | |
# | 21 to 50 mm | 1.72 | 1.55 to 1.91 |
# | Over 50 mm | 2.93 | 2.53 to 3.41 |
#
# To compare the last two, divide: 2.93/1.72 = 1.7. One log-rank test covers all three groups: p < 0.001. It says that they are not all alike, but not which ones differ. Papers add its *degrees of freedom*, which is the number of groups minus one.

# %% [markdown] tags=["slide"]
# ## Who got the therapy?
#
# Cancer that has reached the lymph nodes is likelier to return. It had reached them in **all 339** treated women, and in 46% of the rest.
#
# A Cox model can compare like with like. It takes several [**covariates**](../docs/glossary.md#covariate), things recorded about each patient. Each gets a ratio, and a patient's weight is her ratios multiplied together.

# %% [raw] tags=["predict", "with"]
# 12b: We add the affected nodes to the model. What happens to the therapy's hazard ratio of 1.31?
# + It falls, since the treated women were sicker | The therapy was taking the blame for the nodes. The next figure shows how much.
# - It stays, with a narrower interval | The treated women had more nodes. Part of 1.31 belongs to the nodes, so the estimate itself must move.
# - It rises, since the treated women were sicker | Their sickness is already in 1.31. The model takes it out.

# %% [markdown]
# ## Explore: add covariates
#
# The **crude** ratio is the one with no covariates. **Grade** says how abnormal the tumour's cells look.
#
# 1. Add each covariate alone. Which one carries the ratio across 1?
# 2. Add all four. Then take out only the nodes. What would a study that never counted them conclude?

# %% tags=["slide"]
cl.explore.confounding()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The nodes alone take the ratio to 0.76. With all four it is 0.72 (0.62 to 0.84). Among women alike in these ways, the treated had the *lower* hazard.
#
# Without the nodes it is 1.07 (0.92 to 1.25), with no sign of benefit. Nothing in that result warns you that a covariate is missing.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Confounding
#
# The nodes affected both who was treated and who relapsed. That is [**confounding**](../docs/glossary.md#confounding). The ratio with covariates in the model is [**adjusted**](../docs/glossary.md#adjusted-hazard-ratio), a different use of the word from lesson 9's.
#
# Once adjusted, these data are no evidence of harm. Nor do they prove a benefit.
#
# - Adjusting deals only with what was measured and modelled well. In a randomised trial, the arms differ only by chance, even in what nobody measured.
# - No woman with clear nodes was treated, so the data cannot say what the therapy does for them.

# %% [markdown]
# Choose covariates from what you know of the disease, not by their p-values. Never adjust for something that the treatment itself may change, such as the tumour's response.

# %% [markdown] tags=["slide"]
# ## Reading a paper's table
#
# Recurrence or death in 2,982 women, with 1,713 events:
#
# | Covariate | Adjusted hazard ratio | 95% interval |
# | --- | --- | --- |
# | Hormonal therapy, against none | 0.72 | 0.62 to 0.84 |
# | Nodes, per step: 0, 1, 3, 7, 15… | 1.42 | 1.37 to 1.48 |
# | Size 21 to 50 mm, against up to 20 | 1.31 | 1.18 to 1.46 |
# | Size over 50 mm, against up to 20 | 1.61 | 1.37 to 1.89 |
# | Grade 3, against grade 2 | 1.41 | 1.25 to 1.58 |
# | Age, per 10 years | 1.06 | 1.02 to 1.10 |

# %% [markdown] tags=["slide"]
# ### Four things to check
#
# 1. **Against what, or per what?** Each row holds the others fixed. Age's 1.06 is for ten years, not one.
# 2. **Ratios multiply.** From 0 nodes to 3 is two steps: 1.42 × 1.42 = 2.02. That is 1.42 to the **power** 2, the xʸ key. Treated and grade 3, against neither, is 0.72 × 1.41 = 1.02.
# 3. **How many events?** They set the precision. Be wary with fewer than about ten for each row.
# 4. **Is each ratio steady over time?** The model assumes so. That is [**proportional hazards**](../docs/glossary.md#proportional-hazards), and lesson 13 checks it.

# %% [markdown]
# The covariates were chosen to remove confounding of the therapy. Do not read the other rows as causes.

# %% [markdown] tags=["slide"]
# ### What else the model assumes
#
# **Equal steps multiply the hazard equally.** The first few nodes matter most, so each of our steps doubles (1 + nodes). Steps of one node fit far worse, and leave confounding behind: the therapy's 1.31 falls only to 0.98.
#
# Age breaks this rule: both the youngest and the oldest do worse than those between. Its 1.06 hides that. Allowing for it barely moves the therapy's ratio, from 0.72 to 0.74.
#
# **Each ratio is the same for everyone.** If the therapy worked better at one grade, the model would need a ratio for each grade. That is an *interaction*.
#
# **Censoring is independent**, as in lesson 4, among patients with the same covariates.

# %% [markdown] tags=["slide"]
# ### The model as a formula
#
# A patient's hazard, h(t), is a baseline times her weight. Papers write that as:
#
# $$h(t) = h_0(t) \times \exp(\beta_1 x_1 + \beta_2 x_2 + \dots)$$
#
# Each *x* is a covariate, such as 1 for treated and 0 for not. Its β (beta) is its **coefficient**, and exp(β) is its hazard ratio. For the therapy, β is −0.325, and exp(−0.325) = 0.72.
#
# The [**baseline hazard**](../docs/glossary.md#baseline-hazard), h₀(t), is the hazard when every *x* is 0. Everyone in a risk set shares it, so it cancels from each chance. That is why you never needed it.

# %% [markdown] tags=["slide"]
# ## In code

# %% tags=["with"]
import numpy as np

time = np.array([2, 7, 3, 5, 9])
event = np.array([1, 1, 0, 1, 0])
treated = np.array([0, 0, 1, 1, 1])

likelihood = {}
for ratio in np.arange(1, 301) / 100:
    weight = np.where(treated, ratio, 1)
    chances = [weight[i] / weight[time >= time[i]].sum() for i in np.flatnonzero(event)]
    likelihood[ratio] = np.prod(chances)
print(f"the peak is at {max(likelihood, key=likelihood.get):.2f}")

# %% [markdown]
# The library finds the same peak, and takes as many covariates as you give it. Lesson 13 explains its last column.

# %% tags=["slide"]
five = cl.Cohort(time, event, covariates={"treated": treated})
cl.cox(five)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 12c: A paper gives a hazard ratio of 1.05 per year of age. What is the ratio between patients 20 years apart?
# + 2.65 | That is 1.05 to the power 20. A ratio near 1 can matter when its unit is small.
# - 2.00 | That adds 5% twenty times. Each year multiplies the hazard of the year before. | ratio_scaled_by_units
# - 1.05 | That is for patients one year apart. | ratio_unit_ignored

# %% [raw] tags=["quiz", "with"]
# 12d: In hospital records, a drug's hazard ratio for death is 0.70, adjusted for age, sex and stage. What may you conclude?
# + Of patients alike in those ways, the treated died at a lower rate | The drug may be the reason. So may anything else that guided the doctors, such as frailty.
# - The drug lowers the hazard by 30%, since confounding has been removed | Only confounding by age, sex and stage was dealt with. | adjusted_as_causal
# - Of patients alike in those ways, 30% fewer of the treated died | That is a ratio of risks. The hazard ratio compares rates among those still alive. | hazard_ratio_as_risk_ratio

# %% [raw] tags=["quiz", "slide"]
# 12e: A cumulative hazard reaches 1.5. What does that mean?
# + About 22% are still event-free | Survival is exp(−1.5).
# - There is an error, since it cannot pass 1 | A risk cannot pass 1. A cumulative hazard is an area, and has no upper limit. | cumulative_hazard_as_risk
# - Everyone has had the event | The hazard acts on fewer and fewer patients, so some are always left. | cumulative_hazard_as_risk

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. The hazard is the rate of events among those still at risk. The area under it fixes survival.
# 2. Cox regression finds the hazard ratios that best explain who had each event, out of those at risk.
# 3. An adjusted ratio compares patients alike in the model's covariates, and in nothing else.

# %% [markdown]
# ### The same in lifelines and in R
#
# Both give the therapy an adjusted hazard ratio of 0.72.
#
# In Python:
#
# ```python
# import pandas as pd
# from lifelines import CoxPHFitter
#
# women = pd.DataFrame(cl.datasets.records("rotterdam"))
# model = "hormon + np.log2(1 + nodes) + size + grade + I(age / 10)"
# print(CoxPHFitter().fit(women, "time", "event", formula=model).hazard_ratios_["hormon"])
# ```
#
# In R:
#
# ```r
# library(survival)
# women <- transform(rotterdam, time = ifelse(recur == 1, rtime, dtime), event = pmax(recur, death))
# fit <- coxph(Surv(time, event) ~ hormon + log2(1 + nodes) + size + grade + I(age / 10), women)
# exp(coef(fit))
# ```
#
# ### Sources
#
# The model is Cox's (1972). The women are those of the Rotterdam tumour bank, described by Royston and Altman, *BMC Medical Research Methodology* 13:33, 2013, and distributed with R's survival package. The analysis is ours, and is for teaching: a full one would also consider chemotherapy and hormone receptors. The five patients are invented.
#
# **Next:** [the exercises](../exercises/12_hazards_and_cox.ipynb), then [13. When hazards are not proportional](13_non_proportional_hazards.ipynb).

# %% tags=["pins"]
from course_lib.stats.cox import log_partial_likelihood


def ratio_pins(printed, fit, term):
    return zip(printed.split(), [fit.estimate[term], fit.lower[term], fit.upper[term]], strict=True)


women, data = cl.datasets.rotterdam_full(), cl.datasets.records("rotterdam")
by_therapy, by_size = women.with_(group=data["hormon"]), cl.cox(women, ["size"])
untreated, given = by_therapy.groups.values()
scaled = {"nodes": np.log2(1 + data["nodes"]), "age": data["age"] / 10}
terms = {name: data[name] for name in ("hormon", "nodes", "size", "grade", "age")} | scaled
terms["size"] = (data["size"] == "20-50", data["size"] == ">50")
columns = dict(zip("abcdef", np.vstack(list(terms.values())), strict=True))
full, bent = (cl.cox(women.with_(covariates=columns | more)) for more in ({}, {"g": scaled["age"] ** 2}))
counted, doubled = (cl.cox(women, ["hormon", nodes]) for nodes in ("nodes", "log_nodes"))
assert doubled.log_likelihood - counted.log_likelihood > 30
assert bent.lower[6] > 1
assert 4.5 < -bent.log_ratio[5] / (2 * bent.log_ratio[6]) < 6  # The decade of age with the lowest hazard.
table = ["0.72 0.62 0.84", "1.42 1.37 1.48", "1.31 1.18 1.46", "1.61 1.37 1.89", "1.41 1.25 1.58", "1.06 1.02 1.10"]
at_half, at_1, at_2 = (np.exp(log_partial_likelihood(five, [np.log(ratio)])) for ratio in (0.5, 1, 2))
assert data["nodes"][data["hormon"] == 1].min() > 0
assert cl.log_rank(women.with_(group=data["size"])).p_value < 0.001
assert abs(at_1 / max(likelihood.values()) - 2 / 3) < 0.01
assert max(np.arange(5, 300, 5) / 100, key=likelihood.get) == 0.35
PINS = [
    ("2,982", len(women)),
    ("1,713", women.n_events),
    ("339", len(given)),
    ("49%", cl.kaplan_meier(given).survival_at(1826)),
    ("58%", cl.kaplan_meier(untreated).survival_at(1826)),
    ("46%", np.mean(data["nodes"][data["hormon"] == 0] > 0)),
    *ratio_pins("1.31 1.13 1.52", cl.cox(women, ["hormon"]), 0),
    ("0.2 20/100", 20 / 100),
    ("37%", np.exp(-1)),
    ("0.6", 3 * 0.2),
    ("0.55", np.exp(-0.6)),
    ("59/60", 1 - 0.2 / 12),
    ("36", 3 * 12),
    ("55%", (59 / 60) ** 36),
    ("0.43", 1 / 12 + 2 / 10 + 1 / 7),
    ("0.65", np.exp(-0.43)),
    ("0.63", cl.kaplan_meier(cl.datasets.aids()).survival_at(10)),
    ("3.5", 2 + 3 * 0.5),
    *zip(["0.286", "0.25", "0.667"], [1 / 3.5, 0.5 / 2, 1 / 1.5], strict=True),
    ("0.048", at_half),
    ("1/60 0.017", at_2),
    *ratio_pins("0.34 0.03 3.85", cl.cox(five), 0),
    *ratio_pins("1.72 1.55 1.91", by_size, 0),
    *ratio_pins("2.93 2.53 3.41", by_size, 1),
    ("1.7", 2.93 / 1.72),
    *(pin for term, printed in enumerate(table) for pin in ratio_pins(printed, full, term)),
    ("2.02", 1.42**2),
    ("0.325", -full.log_ratio[0]),
    ("0.72", np.exp(-0.325)),
    ("0.98", counted.estimate[0]),
    ("0.74", bent.estimate[0]),
    ("1.02", 0.72 * 1.41),
    ("2.65", 1.05**20),
    ("2.00", 1 + 20 * 0.05),
    ("22%", np.exp(-1.5)),
]
SAYS = [
    ("37%", cl.explore.hazard_shape, {"early": 0.2, "middle": 0.2, "late": 0.2}),
    ("37%", cl.explore.hazard_shape, {"early": 0.5, "middle": 0, "late": 0}),
    ("0.76", cl.explore.confounding, {"add_1": True}),
    ("0.72 0.62 0.84", cl.explore.confounding, {"add_1": True, "add_2": True, "add_3": True, "add_4": True}),
    ("1.07 0.92 1.25", cl.explore.confounding, {"add_2": True, "add_3": True, "add_4": True}),
]
GIVEN = "100 20 21 50 60% 80% 0.5 1.5 0.35 0.001 13 15 1.05 5% 0.70 30%"
PEERS = "0.72"
