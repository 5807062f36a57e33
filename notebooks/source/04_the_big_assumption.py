# %% [markdown] tags=["slide"]
# # 4. The big assumption
#
# A study follows 2,000 patients after a diagnosis, and by five years over a third of them have stopped coming to the clinic. The authors use Kaplan-Meier, "which allows for censoring".
#
# **Does it matter why those patients left?**

# %% [markdown]
# By the end you can state what Kaplan-Meier assumes, say which way the curve errs when that is false, and put limits on the damage. Allow 35 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 4a: Suppose patients tend to stop coming when they become too ill to travel. What does Kaplan-Meier do?
# + It overestimates survival | It assumes that the leavers do as well as those who stay. They do worse, and their deaths are never seen.
# - It underestimates survival | Leaving makes no step in the curve. The sickest vanish before they die, so the curve misses deaths.
# - It stays right, with a wider band | That holds only when leaving has nothing to do with prognosis.

# %% [markdown]
# ## Explore: who leaves?
#
# The patients are simulated, so we can see what became of those who left. At 0 on the slider, leaving is a lottery. The whole cohort's true survival is the same wherever you put it.
#
# 1. Move towards +1, so that the sicker patients leave. Compare the two bars, which are about the leavers alone.
# 2. Move towards −1.
# 3. At either end, does the 95% band hold the truth? If the green were hidden, would anything look wrong?

# %% tags=["slide"]
cl.explore.dropout()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 0 the two bars nearly agree. Both are above 50% because the leavers had already survived until they left.
#
# At +1, Kaplan-Meier assumes that 79% of the leavers reach five years, and only 33% do. So the curve is too high: it says 67% where the truth is 50%. When the healthier leave, it is too low: 29% at −1.
#
# The band is narrow and misses the truth. It allows for chance, not for bias, and more patients would only make it narrower. The curve itself looks perfectly ordinary.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Independent censoring
#
# In lesson 2, each censored patient passed their share of the curve to those still followed. That is fair on one condition:
#
# > Learning that a patient has just left the study should not change your forecast for them.
#
# This is [**independent censoring**](../docs/glossary.md#independent-censoring), which exams and papers also call [**non-informative**](../docs/glossary.md#non-informative-censoring). When it fails, the censoring is [**informative**](../docs/glossary.md#informative-censoring): the fact that someone left tells you something about their future.

# %% [markdown]
# Censoring because the study ended is usually independent, since the closing date knows nothing about any one patient. Even that can fail if the patients recruited last differ from those recruited first. Loss to follow-up always needs a second look.

# %% [markdown] tags=["slide"]
# ## Two ways it fails
#
# **Time to tumour in animals.** Mice get a chemical, and the event is a tumour that can be felt. A mouse that dies first is censored. But the mice that the chemical harms most may be the likeliest both to die and to grow a tumour.
#
# **Workers lost to follow-up.** A factory's clinic watches for lung disease, and workers who resign are censored. But those who are getting short of breath may be the first to resign.

# %% [raw] tags=["quiz", "with"]
# 4d: Which way do these two curves err?
# + Both are too high | In both, those who leave were closer to the event than those who stay. So the chemical and the factory look safer than they are.
# - Both are too low | That happens when those furthest from the event leave, as when patients who feel cured stop attending.
# - The mice's is too low, and the workers' too high | A death makes no step here, because the event is a tumour. Ask in each case whether the leavers were closer to the event.

# %% [markdown] tags=["slide"]
# ## The data cannot tell you
#
# Here are two worlds. In each, the study records **2, 3+, 4+, 6, 9**.
#
# | | 3+ really died at | 4+ really died at | Truly alive at month 5 |
# | --- | --- | --- | --- |
# | Too ill to come | month 4 | month 5 | 2/5 = 40% |
# | Felt well, and moved away | month 30 | month 40 | 4/5 = 80% |
#
# The recorded times are identical, so no calculation on them can tell the two worlds apart.

# %% [markdown]
# The evidence has to come from elsewhere. Record why each patient left. Compare the leavers with the others on what you measured earlier. Best of all, trace some of them, through a death register for example.

# %% [markdown] tags=["slide"]
# ## Best and worst case
#
# What the data can give you is limits. In the **worst case**, every lost patient has the event straight after leaving. In the **best case**, none ever does. These are two of lesson 1's shortcuts. They are poor estimates, but the sample's true share must lie between them.

# %% [markdown]
# ## Explore: how far apart are the limits?
#
# 1. With 10% lost, how far apart are the two limits at five years? With 40% lost?
# 2. A colleague claims that more than 40% survive five years. How many can be lost before that claim rests on the assumption?

# %% tags=["slide"]
cl.explore.bounds()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The gap between the limits equals the share lost. With 10% lost they are 44% and 54%, and the claim holds for this sample whatever became of the leavers. From 20% lost, it holds only if you trust the assumption. With 40% lost the limits are 24% and 64%.
#
# These limits are not a confidence interval. Chance error comes on top. The real cure is to lose few patients.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Work it
#
# Of 200 patients, by five years 60 have died, 30 are lost and 110 are known to be alive.
#
# - Worst case: only the 110 are alive. 110/200 = 55%.
# - Best case: the 30 are alive too. 140/200 = 70%.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# Of 500 workers, by ten years 50 have lung disease and 150 have resigned and are lost. What are the limits on the share who are free of the disease?

# %% tags=["answer", "with"]
answer = {
    "worst": "60%",
    "best": "90%",
}
check("4.t1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {worst = 0.6, best = 0.9}
# labels = {worst = "Worst case", best = "Best case"}
# wrong.risk_for_survival = {worst = 0.4, best = 0.1}
# wrong.censored_dropped = {worst = [0.85714286, 0.6], best = [0.85714286, 0.9]}
# lesson = "If illness drives resignation, the truth lies nearer the worst case than Kaplan-Meier does."
# hints = ["How many workers are known to be free of the disease?", "In the worst case, only they are. In the best case, the lost are too. Both are out of all 500."]

# %% [markdown] tags=["solution"]
# **Solution.** 300 are known to be free of it. The worst case is 300/500 = 60%, and the best is 450/500 = 90%.

# %% [markdown] tags=["slide"]
# ## When another event gets there first
#
# A patient who dies of a stroke can never relapse. The stroke is a [**competing event**](../docs/glossary.md#competing-event). Censoring that patient passes their share to those who can still relapse, so 1 − Ŝ(t) overstates the share who really do.
#
# What to do depends on your question. These are two different questions, with different answers.
#
# | You ask | Use | The stroke counts as |
# | --- | --- | --- |
# | How many are alive and free of relapse? | Kaplan-Meier for a [**combined endpoint**](../docs/glossary.md#combined-endpoint): relapse or death | The event |
# | How many relapse? | The [**cumulative incidence**](../docs/glossary.md#cumulative-incidence) of relapse | An outcome of its own |

# %% [markdown]
# Lesson 10 uses a combined endpoint, and [lesson 14](14_competing_risks.ipynb) works out cumulative incidence by hand.
#
# The mice that died before a tumour are such a case. Kaplan-Meier there aims at an imagined world in which no mouse dies first, and that is the curve we called too high. If you ask instead how many real mice get a tumour before they die, 1 − Ŝ(t) says too many.

# %% [markdown] tags=["slide"]
# ## In code
#
# The limits at month 12 for the AIDS patients of lesson 2:

# %% tags=["with"]
import numpy as np

aids = cl.datasets.aids()
time, event = aids.time, aids.event

lost = np.sum((time < 12) & ~event)  # ~event means "censored"
alive = len(time) - np.sum((time <= 12) & event) - lost
print(f"worst case {alive / len(time):.3f}, best case {(alive + lost) / len(time):.3f}")

# %% [markdown]
# The library gives the same limits if you rewrite the censored patients' fates. Kaplan-Meier lies between them.

# %%
cases = {
    "worst": cl.Cohort(time, np.ones(len(time))),
    "Kaplan-Meier": aids,
    "best": cl.Cohort(np.where(event, time, time.max()), event),
}
for name, cohort in cases.items():
    print(f"{name}: {cl.kaplan_meier(cohort).survival_at(12):.3f}")

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 4b: Which of these is most likely to be independent censoring, when the event is death?
# + The study closed on a date fixed in advance | The date has nothing to do with any one patient's outlook.
# - Patients were censored on moving to a hospice | They are much closer to death than those who stay. The curve would be far too high.
# - Patients were censored on stopping the drug | People often stop because of side effects or worsening disease. Keep following them.

# %% [raw] tags=["quiz", "slide"]
# 4c: You suspect informative censoring. What would help most?
# + Tracing a sample of those who left | Only new information can show what became of them.
# - Recruiting ten times as many patients | The bias would stay the same, inside a narrower band.
# - A statistical test on the recorded times | The same recorded times can come from independent or informative censoring.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Kaplan-Meier assumes that censored patients have the same outlook as those who stay.
# 2. If the sicker leave, the curve is too high; if the healthier leave, too low. The band does not show it.
# 3. The recorded times cannot test this. Ask why patients left, and work out the best and worst case.

# %% [markdown]
# ### The same in lifelines and in R
#
# Neither can check the assumption. Both give the worst case, 0.500, if you mark every time as an event.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# print(KaplanMeierFitter().fit(time, np.ones(len(time))).predict(12))
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- c(2, 3, 6, 6, 7, 10, 15, 15, 16, 27, 30, 32)
# summary(survfit(Surv(time, rep(1, 12)) ~ 1), times = 12)$surv
# ```
#
# ### Sources
#
# J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009, names the assumption and the two settings. The details of both stories are invented.
#
# **Next:** [the exercises](../exercises/04_the_big_assumption.ipynb), then [5. Comparing two curves](05_comparing_two_curves.ipynb).

# %% tags=["pins"]
PINS = [
    ("2/5", np.mean(np.array([2, 4, 5, 6, 9]) > 5)),
    ("80% 4/5", np.mean(np.array([2, 30, 40, 6, 9]) > 5)),
    ("55% 110/200", (200 - 60 - 30) / 200),
    ("70% 140/200", (200 - 60) / 200),
    ("60% 300/500", (500 - 50 - 150) / 500),
    ("90% 450/500", (500 - 50) / 500),
    ("0.500", alive / len(time)),
]
# What a live figure must say, with its controls set so.
SAYS = [
    ("67% 50% 79% 33%", cl.explore.dropout, {"link": 1}),
    ("29%", cl.explore.dropout, {"link": -1}),
    ("44% 54%", cl.explore.bounds, {"share": 0.1}),
    ("24% 64%", cl.explore.bounds, {"share": 0.4}),
]
limits = cl.explore.bounds()
for lost_share, holds in [(0.15, True), (0.2, False)]:
    limits.controls["share"].value = lost_share
    assert (int(limits.sentence.split("between ")[1][:2]) > 40) == holds
GIVEN = "20% 2,000 35 30 40 10% 40% 200 60 110 500 50 150 300"
PEERS = "0.500"
