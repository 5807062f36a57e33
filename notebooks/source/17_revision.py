# %% [markdown] tags=["slide"]
# # 17. Revision
#
# A colleague brings a paper to the ward round. It has one survival figure, one p-value and a confident caption. They want to change your patient's treatment.
#
# **What do you check before you agree?**

# %% [markdown]
# By the end you can appraise a survival figure as a journal prints it, and you will know which lessons to go back to. Allow 30 minutes for the figures and the formulas, and a separate sitting for the mock exam.

# %%
import course_lib as cl

# %% [markdown] tags=["slide"]
# ## Appraise five figures
#
# We invented these five studies, and planted a flaw in each. For each one:
#
# 1. Read the figure and its caption.
# 2. Answer the question that follows it.
# 3. Only then go back and tick **Redraw it**, to see the same patients shown fairly.

# %% [markdown]
# ### Figure A: a drug after a heart attack

# %% tags=["slide"]
cl.explore.journal_figure("A")

# %% [raw] tags=["predict", "slide"]
# 17a: Figure A claims a dramatic gain, with a hazard ratio of 0.76 and an axis from 93% to 100%. Of 100 patients who take the drug for five years, about how many are alive because of it?
# + One or two | Read the axis: the curves end at 95.1% and 93.6%. That may be worth having, but it is not dramatic.
# - About 25 | A hazard ratio of 0.76 takes about a quarter off the death rate. But few of these patients would have died without the drug.
# - Nearly all, since p is so small | A small p is strong evidence of some effect. In a huge trial, that effect can be slight.

# %% [markdown]
# ### Figure B: a cell therapy

# %% tags=["slide"]
cl.explore.journal_figure("B")

# %% [raw] tags=["predict", "slide"]
# 17b: Figure B's curve is flat from month 13 on, and its authors call that a cure. What do you most need before you believe them?
# + The numbers at risk along the plateau | A curve stays flat when nobody has the event. That is easy if hardly anyone is left.
# - A p-value | There is one curve, and nothing to compare it with.
# - The median survival | The median is read early in this curve. It says nothing about the tail.

# %% [markdown]
# ### Figure C: patients whose tumours shrank

# %% tags=["slide"]
cl.explore.journal_figure("C")

# %% [raw] tags=["predict", "slide"]
# 17c: In Figure C, a responder is a patient whose tumour had shrunk on the scan at six months. Why do no responders die before then?
# + Anyone who died that early could not be called a responder | Response was judged at month 6. Those months are immortal time.
# - The drug protects responders from the start | It might, but this figure cannot show it. A useless drug would give the same flat start. | wait_as_treated
# - Those who died were censored | No deaths were lost. They are all in the other curve.

# %% [markdown]
# ### Figure D: hip implants in the very old

# %% tags=["slide"]
cl.explore.journal_figure("D")

# %% [raw] tags=["predict", "slide"]
# 17d: Figure D is 1 − Kaplan-Meier for a second hip operation in the very old, with deaths censored. How many will really have one within 15 years?
# + Far fewer than the figure shows | Most die first. Censoring them treats them as if they could still need the operation.
# - Just what the figure shows | That would hold if the censored could still have the event. The dead cannot. | competing_as_censored
# - More than the figure shows | No operations were missed. The error comes from adding operations for people who have died.

# %% [markdown]
# ### Figure E: a blood marker

# %% tags=["slide"]
cl.explore.journal_figure("E")

# %% [raw] tags=["predict", "slide"]
# 17e: Figure E has everyone who died, and a tenth of those who lived. Your patient has a high marker. What is their chance of living five years?
# + Much better than the figure shows | Nine in ten survivors were left out, so both curves are far too low.
# - What the lower curve shows | That is survival in this sample. The sample was chosen by outcome, so it is not survival in the population. | sample_rate_used
# - The hazard ratio will tell me | A ratio is not a chance of survival. This sampling distorts the ratio too.

# %% [markdown] tags=["slide"]
# ## Six questions for any survival figure
#
# | Ask | Lessons |
# | --- | --- |
# | **Who is in it?** Were they chosen by outcome? Are they like my patients? | 7, 9, 16 |
# | **When does the clock start?** Were the groups known then? | 1, 15 |
# | **Why were patients censored?** Could they still have had the event? | 4, 14 |
# | **How many are at risk** where the claim is made? | 3 |
# | **How big is the gap,** in patients per 100? Does one ratio describe it? | 5, 13 |
# | **Was treatment randomised?** If not, what else differs? | 12 |

# %% [markdown] tags=["slide"]
# ## Formula sheet
#
# ### One curve
#
# N is the number at risk at an event time, and E the events then. Σ[…] means: work this out at each event time, and add up.
#
# | To find | Work out | Lesson |
# | --- | --- | --- |
# | At risk at *t* | Those who entered before *t*, and were followed to *t* or longer | 2, 15 |
# | Kaplan-Meier, Ŝ | The previous Ŝ × (N − E)/N, starting from 1 | 2 |
# | Median | When Ŝ first reaches ½ or less. Level at ½ between events: take the middle | 3 |
# | Greenwood's standard error | Ŝ × √Σ[E/(N × (N − E))] | 3 |
# | At risk, in a life table | Those entering − half of those censored | 3 |
# | Worst case; best case | The lost all have the event as they leave; none ever does | 4 |

# %% [markdown] tags=["slide"]
# ### Hazards, areas and competing events
#
# | To find | Work out | Lesson |
# | --- | --- | --- |
# | A constant hazard, or rate | Events/person-time, with any wait counted as untreated | 12, 15 |
# | Cumulative hazard, H | The area under the hazard. From patients, Σ[E/N] | 12 |
# | Survival from H, and back | S = exp(−H), with the eˣ key. H = −log S, with the ln key | 12, 13 |
# | Restricted mean | Σ[height of Ŝ × width], up to τ | 13 |
# | Cumulative incidence, F | Σ[share free of all events just before × E/N], where E counts only the event of interest | 14 |

# %% [markdown] tags=["slide"]
# ### Comparing groups
#
# | To find | Work out | Lesson |
# | --- | --- | --- |
# | A group's expected events | Σ[E × the group's share of those at risk] | 5 |
# | Their variance | Σ[E × share × (1 − share) × (N − E)/(N − 1)]. With no ties, that is Σ[share × (1 − share)] | 5 |
# | Log-rank statistic | (observed − expected)²/variance. With two groups, above 3.84 means p < 0.05 | 5 |
# | Survival under a steady hazard ratio, HR | Reference survival, to the power HR (the xʸ key) | 5, 12 |
# | Partial likelihood | At each death, the dead patient's weight/the total weight at risk. Multiply these | 12 |
# | The ratio for *x* units of a covariate | The ratio for one unit, to the power *x* | 12 |
# | The ratio for two covariates at once | Their ratios, multiplied | 12 |

# %% [markdown] tags=["slide"]
# ### Risk groups at a horizon
#
# Positive means an event by T₀. P is the population's survival then, and M the sample's: its groups' Ŝ, averaged by their sizes.
#
# | To find | Work out | Lesson |
# | --- | --- | --- |
# | Sensitivity; specificity | TP/(TP + FN); TN/(TN + FP) | 6 |
# | PPV; NPV | TP/(TP + FP); TN/(TN + FN) | 6 |
# | High-risk survival; low-risk survival | 1 − PPV; NPV | 6 |
# | TP and TN, as shares of a population | sens × (1 − P); spec × P | 7 |
# | FN and FP, likewise | (1 − sens) × (1 − P); (1 − spec) × P | 7 |
# | A group's positives, under censoring | Its size × (1 − Ŝ) | 8 |
# | Adjusted odds of surviving | The group's odds × odds(P)/odds(M), where odds(S) = S/(1 − S) | 9 |
# | Implied high-risk share | sens × (1 − P) + (1 − spec) × P | 9 |

# %% [markdown] tags=["slide"]
# ### Predicted risks
#
# | To find | Work out | Lesson |
# | --- | --- | --- |
# | Concordance | Concordant pairs/usable pairs. Equal risks count half | 16 |
# | O/E | (1 − Ŝ)/the average predicted risk | 16 |
# | Brier score, with no censoring | The average of (outcome − predicted risk)² | 16 |
# | Brier score with no model | Observed risk × (1 − observed risk) | 16 |
# | Recalibrated survival | Predicted survival, to the power that makes its average P | 16 |

# %% [markdown] tags=["slide"]
# ## Mock exam
#
# The exam has problems from across the course, in the order of the lessons, with fresh numbers each time. You need a calculator and the formula sheet. Allow about six minutes a problem, and skip those on lessons that you have not taken.
#
# There are no hints, and nothing is marked until you hand in. Then you get the working, and the name of any mistake that the course knows.

# %%
cl.explore.mock_exam()

# %% [markdown]
# ## What to revisit
#
# This is your own record. Start with any mistake that you have made more than once: read its passage, then try its fresh problem.

# %%
cl.explore.progress()

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Read the methods before the curve: who was chosen, when the clock started, and why patients left.
# 2. Read the axis and the numbers at risk before the p-value.
# 3. A curve describes its sample. Giving its number to your patient takes an assumption, so say which.

# %% [markdown]
# ### Sources
#
# The five studies are invented, and none is drawn from a real paper. The bands and counts follow the KMunicate recommendations (Morris et al., *BMJ Open*, 2019).
#
# **Next:** [the exercises](../exercises/17_revision.ipynb), which have three more figures to appraise. Then try [your own data](11_your_own_data.ipynb).

# %% tags=["pins"]
from statistics import NormalDist

assert "Hazard ratio 0.76" in cl.explore.journal_figure("A").title
PINS = [("3.84", NormalDist().inv_cdf(1 - 0.05 / 2) ** 2)]
SAYS = [("95.1% 93.6%", lambda: cl.explore.journal_figure("A"), {"redraw": True})]
GIVEN = "13 14 15 16 17 25 30 100 93% 100% 0.76 0.05"
