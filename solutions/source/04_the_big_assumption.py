# %% [markdown]
# # The big assumption

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown]
# ## 4.1 Which censoring is harmless?
#
# Kaplan-Meier assumes that censoring is **independent**: learning that a patient has left should not change your forecast for them. In a study of time to death, for which patient is that most believable?
#
# - **a.** One who stops coming because she is too ill to travel.
# - **b.** One whose clinic leaves the study when its research nurse retires.
# - **c.** One who stops coming because he feels cured.
# - **d.** One whose doctor withdraws her to try a last-resort treatment.

# %% tags=["answer"]
answer = "b"
check("4.1", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "b"
# replies.a = "Her reason for leaving says something about her outlook."
# replies.b = "The nurse's retirement has nothing to do with this patient's health."
# replies.c = "Leaving because of good health breaks the assumption as surely as leaving because of bad."
# replies.d = "Doctors try a last resort when things are going badly."
# hints = ["For each patient, ask whether the reason for censoring would change your forecast for them.", "Look for a reason that has nothing to do with the patient."]

# %% [markdown] tags=["solution"]
# **Solution.** **b.** The other three reasons each carry news about prognosis. The retirement does not, so long as that clinic's patients are like those of the other clinics.

# %% [markdown]
# ## 4.2 Which way is it wrong?
#
# A study follows patients with back pain. The event is **recovery**, so Ŝ(t) is the share who have not yet recovered. Patients who are nearly better tend to stop attending, and are censored. How does the Kaplan-Meier curve compare with the truth?
#
# - **a.** It is too high, so recovery looks slower than it is.
# - **b.** It is too low, so recovery looks faster than it is.
# - **c.** It is right, with a wider confidence band.

# %% tags=["answer"]
answer = "a"
check("4.2", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "a"
# replies.a = "The leavers are given the future of the slower patients who stay."
# replies.b = "That is the rule when the healthy leave and the event is bad. Here, are the leavers nearer to the event or further from it?"
# replies.c = "That would hold if the leavers were like the stayers. Are they?"
# hints = ["Kaplan-Meier passes a censored patient's share to those who remain.", "Will those who remain have the event sooner or later than those who left?"]

# %% [markdown] tags=["solution"]
# **Solution.** **a.** The patients nearest to recovery leave before it is recorded, so the curve misses steps and stays too high. The rule is about the event, not about health: when those closest to the event leave, the curve is too high. A larger study would give a narrower band around the same wrong curve.

# %% [markdown]
# ## 4.3 The best and the worst case
#
# These are the months to relapse for twelve patients.
#
# **1, 2+, 3, 4+, 5+, 6, 8, 9+, 11, 12+, 13, 15+**
#
# Make no assumption about the censored. Find survival beyond month 10 if each relapsed straight after their last contact (the worst case), and if none of them ever relapsed (the best case).

# %% tags=["answer"]
answer = {
    "worst": "4/12",
    "best": "8/12",
}
check("4.3", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {worst = 0.33333333, best = 0.66666667}
# wrong.risk_for_survival = {worst = 0.66666667, best = 0.33333333}
# wrong.late_censoring_as_unknown = {worst = 0.16666667}
# labels = {worst = "Worst case", best = "Best case"}
# wrong.late_event_positive = {best = 0.5}
# hints = ["In both cases nobody is censored any more, so you can count and divide by twelve.", "In the worst case, 12+ relapses just after month 12. Is that before or after month 10?"]

# %% [markdown] tags=["solution"]
# **Solution.** Four patients were seen to get past month 10, and four were seen to relapse before it. The other four are unknown. So survival is at least 4/12 = 0.33 and at most 8/12 = 0.67. The gap is the share of patients who are unknown.

# %% [markdown]
# ## 4.4 What the assumption buys
#
# Now assume independent censoring. Find the Kaplan-Meier estimate Ŝ(10) for the same twelve patients: **1, 2+, 3, 4+, 5+, 6, 8, 9+, 11, 12+, 13, 15+**.

# %% tags=["answer"]
answer = "0.59"
check("4.4", answer)

# %% [raw] tags=["key"]
# kind = "survival_at"
# series = "1 2+ 3 4+ 5+ 6 8 9+ 11 12+ 13 15+"
# times = [10]
# hints = ["There are four event times before month 10, so there are four factors.", "Your result must lie between your two answers to task 4.3."]

# %% [markdown] tags=["solution"]
# **Solution.** The estimate is 11/12 × 9/10 × 6/7 × 5/6 = 0.589. The data alone give only the range of task 4.3. It is the assumption that picks one value out of that range.

# %% [markdown]
# ## 4.5 Trace the lost patients
#
# A clinic follows 100 patients. Twenty are lost in the first month, before anyone has died. Of the other 80, 20 die within the year, and the rest are seen alive at its end.
#
# Later, a search of the death register shows that 15 of the lost patients also died within that year. Find the one-year survival that Kaplan-Meier gave before the search, and the true share.

# %% tags=["answer"]
answer = {
    "Kaplan-Meier": "0.75",
    "true": "0.65",
}
check("4.5", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {Kaplan-Meier = 0.75, true = 0.65}
# labels = {true = "True share"}
# wrong.censored_kept_at_risk = {Kaplan-Meier = 0.8}
# wrong.censored_as_events = {Kaplan-Meier = [0.6, 0.75], true = [0.6, 0.65]}
# wrong.risk_for_survival = {Kaplan-Meier = 0.25, true = 0.35}
# hints = ["The lost patients were not at risk at any of the deaths that the clinic saw.", "After the search nobody is censored. Count all the deaths."]

# %% [markdown] tags=["solution"]
# **Solution.** Kaplan-Meier sees 80 at risk and gives 60/80 = 0.75. In effect it assumes that a quarter of the lost patients died, which is 5. In fact 15 did, so the true share is (100 − 20 − 15)/100 = 0.65. The error showed only when information came from outside the study.

# %% [markdown]
# ## 4.6 Can the data tell?
#
# You have each patient's time and whether it was censored, and nothing else. How can you check that the censoring was independent?
#
# - **a.** See whether the censoring ticks are spread evenly along the curve.
# - **b.** See whether fewer than 20% are censored.
# - **c.** See whether the confidence band is narrow.
# - **d.** You cannot.

# %% tags=["answer"]
answer = "d"
check("4.6", answer)

# %% [raw] tags=["key"]
# kind = "choice"
# right = "d"
# replies.a = "The ticks show when patients left. The assumption is about what happened to them afterwards."
# replies.b = "Little censoring limits how large the error can be. It does not show that the leavers were typical."
# replies.c = "The band measures chance error, and is itself worked out under the assumption."
# replies.d = "The assumption is about times that were never seen."
# hints = ["Think of the clinic in task 4.5, before the search.", "Would its data have looked different if 5 of the lost patients had died, and not 15?"]

# %% [markdown] tags=["solution"]
# **Solution.** **d.** The clinic's data are the same whether none of the lost patients died or all of them did. No calculation on those data can tell the two apart. You need the reasons for leaving, a search for the lost, or bounds such as those of task 4.3.

# %% [markdown]
# ## 4.7 Plan for it
#
# You are planning a study of the time until a hip implant fails, in patients aged over 80. Some will move into care homes and stop attending. Many will die with the implant still working. Say why each is a problem for Kaplan-Meier, and what you would do.

# %% tags=["answer"]
answer = """
Patients who move into care are frailer and fall more often, so their
implants may fail sooner. I would record why each patient leaves, trace
them through the joint registry, and report best and worst cases.
Death is a competing event: after it the implant cannot fail. Censoring
at death would overstate the share of patients who ever see a failure,
so I would report failures and deaths side by side.
"""
check("4.7", answer)

# %% [raw] tags=["key"]
# kind = "words"
# points = ["Moving into care is tied to health, so that censoring may not be independent.", "The mend lies in the design: record reasons, trace the lost, and show bounds.", "Death is a competing event. It does not hide a later failure; it rules one out.", "With deaths censored, 1 − Ŝ(t) overstates the share of patients whose implant fails."]
# hints = ["Are patients who move into care like those who keep attending?", "Kaplan-Meier treats a censored patient as someone who will have the event later, unseen. Is that so after a death?"]

# %% [markdown] tags=["solution"]
# **Solution.** The two problems differ. A patient in a care home has a failure time that we do not see, and better follow-up can find it. A patient who has died has no failure time to find. That calls for another estimate, the cumulative incidence, which counts each kind of event separately. Lesson 14 teaches it.

# %% [markdown]
# ## 4.8 Limits from a published figure
#
# A paper follows 200 patients, and reports that 62% are event-free at four years. It does not say why so many left.

# %%
cl.explore.curves(
    cl.simulate.informative_censoring(200, 0.5, seed=3)[0],
    end=8,
    alt="A curve with many early ticks. Under year 4, it shows 79 at risk, 60 censored and 61 events.",
)

# %% [markdown]
# Use the counts under year 4. What are the worst and the best case for the share who were event-free then?

# %% tags=["answer"]
answer = {
    "worst": "79/200",
    "best": "139/200",
}
check("4.8", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {worst = 0.395, best = 0.695}
# labels = {worst = "Worst case", best = "Best case"}
# wrong.risk_for_survival = {worst = 0.605, best = 0.305}
# wrong.censored_dropped = {worst = [0.56428571, 0.395], best = [0.56428571, 0.695]}
# hints = ["Which of the three rows counts the patients who are known to be event-free at year 4?", "The censored are the unknown. Count them first one way and then the other, out of everyone."]

# %% [markdown] tags=["solution"]
# **Solution.** The 79 at risk are known to be event-free, and the 60 censored are unknown. The worst case is 79/200 = 0.395, and the best is (79 + 60)/200 = 0.695. The band at year 4 is only about half that wide, because it takes the assumption on trust.

# %% [markdown]
# ## More practice
#
# Each problem has fresh numbers, and its own working.

# %%
cl.explore.practice("bounds")
