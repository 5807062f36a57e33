# %% [markdown]
# # Is the prediction right?

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 16.1 Concordance by hand
#
# A model predicted six patients' risk of death within two years. A plus marks a patient who was alive when last seen.
#
# | Patient | A | B | C | D | E | F |
# | --- | --- | --- | --- | --- | --- | --- |
# | Predicted risk | 50% | 20% | 60% | 30% | 30% | 10% |
# | Months | 4 | 7+ | 10 | 15 | 26+ | 30+ |
#
# For each patient who died, count the usable pairs in which they died first, and how many of those are concordant. Then find the concordance.

# %% tags=["answer"]
answer = {
    "usable for A": "5",
    "concordant for A": "4",
    "usable for C": "3",
    "concordant for C": "3",
    "usable for D": "2",
    "concordant for D": "1.5",
    "usable pairs": "10",
    "concordant pairs": "8.5",
    "concordance": "0.85",
}
check("16.1", answer)

# %% [raw] tags=["key"]
# kind = "concordance"
# series = "4 7+ 10 15 26+ 30+"
# risks = [0.5, 0.2, 0.6, 0.3, 0.3, 0.1]
# by_patient = true
# hints = ["Pair each patient who died with everyone who was seen to outlive them.", "Is it known that B outlived A? That B outlived C?", "Equal risks count half."]

# %% [markdown] tags=["solution"]
# **Solution.** A was outlived by all five others, and has a higher risk than all but C. C was outlived by D, E and F, and has a higher risk than each. D was outlived by E, with an equal risk, and by F, with a lower one. So 4 + 3 + 1.5 = 8.5 of the 10 usable pairs are concordant, which is 0.85.

# %% [markdown]
# ## 16.2 Observed against expected
#
# | Patient | A | B | C | D | E | F |
# | --- | --- | --- | --- | --- | --- | --- |
# | Predicted risk | 50% | 20% | 60% | 30% | 30% | 10% |
# | Months | 4 | 7+ | 10 | 15 | 26+ | 30+ |
#
# Take the same six patients. Find the observed risk of death by month 24, the expected risk, and their ratio.

# %% tags=["answer"]
answer = {"observed risk": "0.58", "expected risk": "0.33", "O/E": "1.75"}
check("16.2", answer)

# %% [raw] tags=["key"]
# kind = "observed_expected"
# series = "4 7+ 10 15 26+ 30+"
# risks = [0.5, 0.2, 0.6, 0.3, 0.3, 0.1]
# t0 = 24
# hints = ["B was censored before month 24, so you need Kaplan-Meier.", "The expected risk is the average of all six predictions."]

# %% [markdown] tags=["solution"]
# **Solution.** Kaplan-Meier is 5/6 × 3/4 × 2/3 = 5/12, so the observed risk is 7/12 = 0.583. The predictions average 200%/6 = 0.333. O/E is 1.75. In these six, the model ranks well and still predicts too few deaths. With so few patients, either result could be chance.

# %% [markdown]
# ## 16.3 The Brier score
#
# Another model predicted five patients' risk of relapse within a year. Nobody was lost.
#
# | Patient | A | B | C | D | E |
# | --- | --- | --- | --- | --- | --- |
# | Predicted risk | 80% | 60% | 40% | 20% | 10% |
# | Relapsed | yes | no | yes | no | no |
#
# Find its Brier score, to three decimals. Then find the score with no model, when everyone is given the observed risk.

# %% tags=["answer"]
answer = {"Brier score": "0.162", "with no model": "0.240"}
check("16.3", answer)

# %% [raw] tags=["key"]
# kind = "brier"
# outcomes = [1, 0, 1, 0, 0]
# risks = [0.8, 0.6, 0.4, 0.2, 0.1]
# hints = ["A relapse scores 1. So A's error is 1 − 0.8.", "Square each error, then average the five.", "With no model, the score is risk × (1 − risk)."]

# %% [markdown] tags=["solution"]
# **Solution.** The squared errors are 0.04, 0.36, 0.36, 0.04 and 0.01. They average 0.81/5 = 0.162. Two of five relapsed, so with no model the score is 0.4 × 0.6 = 0.240. The model does better than that, in these five.

# %% [markdown]
# ## 16.4 Read a calibration plot
#
# An invented paper tests a model for stroke in 3,000 new patients. It reports a concordance of 0.70, and prints this plot.

# %%
cl.explore.reported_calibration()

# %% [markdown]
# The model gives one of these patients a risk of 30%. What is their real risk likely to be?
#
# - **a.** About 15%.
# - **b.** About 30%.
# - **c.** About 55%.
# - **d.** About 70%.

# %% tags=["answer"]
answer = "c"
check("16.4", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "You may have started on the upright axis. Predictions run along the bottom."
# replies.b = "That would hold if the dots lay on the dashed diagonal."
# replies.c = "The dots lie above the diagonal, so the model predicts too few strokes."
# replies.d = "That is the concordance. It is a share of pairs, and nobody's risk."
# hints = ["Find 30% on the bottom axis.", "Go up to the dots, and then across."]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** Go up from 30% to the dots, and across to about 55%. The dots rise from left to right, so the order is good. They all lie well above the diagonal, so the numbers are too low. If treatment starts at a risk of 40%, this patient would wrongly go without.

# %% [markdown]
# ## 16.5 Read a paper's table
#
# An invented paper tests three models on 5,000 patients like yours, of whom 1,000 had the event by five years. All its intervals are narrow.
#
# | Model | Concordance | O/E | Slope |
# | --- | --- | --- | --- |
# | Alpha | 0.76 | 0.55 | 1.02 |
# | Beta | 0.74 | 1.01 | 0.97 |
# | Gamma | 0.74 | 0.99 | 0.55 |
#
# You must quote a five-year risk to a patient today, from a model just as it stands. Which do you use?
#
# - **a.** Alpha.
# - **b.** Beta.
# - **c.** Gamma.
# - **d.** Beta or Gamma: there is nothing to choose between them.

# %% tags=["answer"]
answer = "b"
check("16.5", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "It ranks best. But what does its O/E say about the numbers that it prints?"
# replies.b = "It is right on average, and right in spread."
# replies.c = "It is right on average. What does its slope say about its highest and lowest risks?"
# replies.d = "They rank equally well, and both are right on average. One column still differs."
# hints = ["You need the numbers to be right, and not only their order.", "O/E and the slope should both be near 1."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** Alpha predicts nearly twice as many events as happen. Gamma is right on average, but its high risks are too high and its low risks too low. Beta passes both checks, though you should still ask for its plot. Alpha's slope is fine, so recalibrating could make it the best of the three.

# %% [markdown]
# ## 16.6 Recalibrate
#
# In your hospital, every patient's hazard is half of what a model assumes. The model gives three patients these five-year risks.
#
# **A: 19%, B: 51%, C: 84%**
#
# Find each one's recalibrated risk.

# %% tags=["answer"]
answer = {"risk for A": "0.10", "risk for B": "0.30", "risk for C": "0.60"}
check("16.6", answer)

# %% [raw] tags=["key"]
# kind = "recalibrated"
# risks = [0.19, 0.51, 0.84]
# factor = 0.5
# hints = ["Turn each risk into a survival first.", "Halving a hazard raises survival to the power 0.5, which is its square root."]

# %% [markdown] tags=["solution"]
# **Solution.** The survivals are 0.81, 0.49 and 0.16. Their square roots are 0.9, 0.7 and 0.4. So the risks are 10%, 30% and 60%. Half the hazard is nearly half the risk for A, but not for C. The order is the same, and so is the concordance.

# %% [markdown]
# ## 16.7 Which mend?
#
# A study takes every patient seen at one hospital. It has the same share of high-risk patients as your population, and the same hazard ratio between the groups. But its overall survival is far below your population's, P. What do you do to its groups' survival?
#
# - **a.** Nothing. Quote its Kaplan-Meier values.
# - **b.** Shift both groups' odds by odds(P)/odds(M).
# - **c.** Raise both to the one power that makes their average P.
# - **d.** Add P − M to both.

# %% tags=["answer"]
answer = "c"
check("16.7", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "c"
# replies.a = "That suits a study that differs only in its case mix. Can case mix explain this difference?"
# replies.b = "That suits a sample chosen on its outcome. How was this one chosen?"
# replies.c = "The hazard ratio carries over, so both hazards are off by one factor."
# replies.d = "That could take a group past 100%. It would change the hazard ratio too."
# mistakes.d = "shifted_by_difference"
# hints = ["Lessons 9 and 16 gave three causes of a mismatch: case mix, sampling on outcome, and sicker patients throughout.", "Which two does the description rule out?"]

# %% [markdown] tags=["solution"]
# **Solution.** **c.** The case mix is the same, and nobody was chosen by outcome. So patients do worse within each group. The hazard ratio is the same, so both hazards are too high by one factor, and one power undoes it. Say that you assumed this, and show Kaplan-Meier beside the result.

# %% [markdown]
# ## 16.8 Write to the authors
#
# A manuscript says: "In the 400 patients used to build it, our model had a concordance of 0.81 and a calibration slope of 1.00. It is accurate, and ready for the clinic."
#
# In three or four sentences, say why that is not enough, and what you would ask for.

# %% tags=["answer"]
answer = """
A model always has a slope near 1 in the patients who built it, and its concordance there is too hopeful. Concordance
says nothing about whether the risks are right. I would ask for a calibration plot, O/E and the slope in new patients.
"""
check("16.8", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["On the patients who built it, a model's slope is about 1 by construction, and its concordance is too hopeful.", "Concordance judges only the order. It does not show that the risks are right.", "Ask for a test in new patients, like those of the clinic.", "Ask for a calibration plot, O/E and the slope, with intervals, at the horizon that will be used."]
# hints = ["Could that slope have come out far from 1?", "Which patients would make a fair test?"]

# %% [markdown] tags=["solution"]
# **Solution.** Both numbers come from the patients who built the model. There the slope is about 1 by construction, and overfitting flatters the concordance. Concordance would not show wrong risks in any case. Ask for an external validation in patients like the clinic's, with a calibration plot, O/E and the slope at the horizon to be used, each with its interval.

# %% [markdown]
# ## More practice
#
# Each new problem has censored patients, and a pair with equal risks. The menu also has problems on O/E, the Brier score and recalibrating.

# %%
cl.explore.practice("concordance")
