# %% [markdown] tags=["slide"]
# # 1. Time to an event
#
# A patient has just been diagnosed, and asks: **"What are my chances of being alive in five years?"**
#
# You have the records of past patients. Some have died. Some were diagnosed only last year and are still alive. Some moved away.
#
# What do you do with the ones whose story is unfinished?

# %% [markdown]
# By the end you can write down such records in the standard way, say what a survival curve shows, and explain why the three obvious shortcuts all give wrong answers. Allow 30 minutes.

# %%
import course_lib as cl
from course_lib.practice import check

# %% [markdown] tags=["slide"]
# ## Three things to fix first
#
# - The [**origin**](../docs/glossary.md#origin) starts each patient's clock: diagnosis, surgery, or entry to a trial.
# - The [**event**](../docs/glossary.md#event) stops it: death, relapse, or the first cigarette after quitting. It need not be bad, and "survival" just means that it has not happened yet.
# - [**Follow-up**](../docs/glossary.md#follow-up) is the time from the origin to the event, or to the last time the patient was seen.
#
# If follow-up ends before the event, the time is [**censored**](../docs/glossary.md#censoring). We write it with a plus. **3** means that the event came at 3 months. **3+** means that it had not come by 3 months, and that we know nothing after that. The full name is [**right-censoring**](../docs/glossary.md#right-censoring): on a time line, the unseen event lies to the right.

# %% [markdown]
# ## Explore: where censoring comes from
#
# Eight patients join a study as they are diagnosed. **Calendar time** shows the months as they happened. In **study time**, every line is slid back to start at the patient's own origin. Survival analysis uses study time.
#
# 1. End the study later. Watch patient G's censored time turn into a death.
# 2. Go to the far end. Who is still censored, and why?
# 3. End the study at month 12. Patient H has the shortest time. Is H the sickest?

# %% tags=["slide"]
cl.explore.study_end()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Most censoring comes from the calendar: the study has to end. Patient F outlives even the longest study.
#
# Patient C was [**lost to follow-up**](../docs/glossary.md#loss-to-follow-up), and waiting does not help.
#
# Patient H has a short time only because H joined late. A censored time is a lower limit. It says how long we watched, not how long the patient lived.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The survival curve
#
# Write *T* for a patient's true time to the event. The [**survival function**](../docs/glossary.md#survival-function) is
#
# $$S(t) = \text{the chance that } T \text{ is greater than } t$$
#
# So S(5 years) = 0.6 says that 60% of such patients are still event-free after five years. Drawn against *t*, it is the **survival curve**. It starts at 100% and never rises. The rest, 1 − S(t), is the [**risk**](../docs/glossary.md#risk) of the event by then.
#
# We never know S(t). We estimate it from a sample, and give the estimate a hat: **Ŝ(t)**.

# %% [markdown]
# With no censoring, estimating is counting: Ŝ(t) is the share of patients whose time is greater than *t*. A patient who dies at exactly *t* has not survived beyond it.
#
# With censoring, some patients cannot be counted either way. It is tempting to leave them out.

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 1a: Many patients are censored early, purely by chance. You drop them and analyse only those whose time of death you know. What happens to your estimate of five-year survival?
# + It comes out too low | The longer a patient lives, the more chance they have of being censored. So you drop mostly long survivors, and keep the early deaths.
# - It is right, only less precise | That is true of dropping patients at random. But a patient who dies quickly has little chance to be censored first, so early deaths are kept more often. | censored_dropped
# - It comes out too high | It goes the other way. Those dropped were all alive when last seen, and every early death is kept.

# %% [markdown]
# ## Explore: three shortcuts
#
# These 2,000 patients are simulated, so we know when each one really dies. That gives the dashed green curve. The slider picks patients by lottery and ends their follow-up on a random day in the first six years. Those still alive on that day are censored; the others died first.
#
# 1. At first nobody is censored, and all the curves lie on top of each other. Raise the slider. Which way does each shortcut go?
# 2. At 60%, compare the three five-year figures with the truth.
# 3. Tick **Show Kaplan-Meier**. It is the method of the next lesson, and it sees only the same censored data.

# %% tags=["slide"]
cl.explore.shortcuts()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# **Counting the censored as alive** for ever is too hopeful. Some of them died after we stopped looking.
#
# **Counting them as dead** on their last day is too gloomy. All of them were alive that day.
#
# **Dropping them** is too gloomy as well, although the lottery was fair. A patient who dies early is seldom censored first, so the patients who remain are rich in early deaths.
#
# These errors are [**bias**](../docs/glossary.md#bias): they push one way, and more patients would not shrink them. Kaplan-Meier stays with the truth.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Work it
#
# Ten patients, in months: **3, 5+, 7, 8+, 10, 11+, 14, 16, 20, 24**. Who is alive at month 12?
#
# Three have died (3, 7, 10). Four are alive (14, 16, 20, 24). Three are unknown (5+, 8+, 11+).
#
# | Shortcut | Alive at month 12 |
# | --- | --- |
# | Count the censored as alive | 7/10 = 70% |
# | Drop the three unknown | 4/7 = 57% |
# | Count them as dead | 4/10 = 40% |

# %% [markdown]
# Here, dropping the unknown is the same as dropping all the censored, as the figure did. If 16 were 16+, it would not be: that patient is still known to be alive at month 12. Either way of dropping is biased.
#
# The share of these ten who were really alive lies somewhere from 40% to 70%. A good estimate has to use what we do know: patient 11+ came safely through eleven of the twelve months. Kaplan-Meier does that, and gives 66%.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# The same ten: **3, 5+, 7, 8+, 10, 11+, 14, 16, 20, 24**. Now take month 9. Sort the patients, and then try two of the shortcuts.
#
# Type in the boxes, and press **Enter** to have them marked. A share can be a fraction, a decimal or a percentage.

# %% tags=["answer", "with"]
answer = {
    "died": "2",
    "alive": "6",
    "unknown": "2",
    "as alive": "8/10",
    "as dead": "6/10",
}
check("1.t1", answer)

# %% [raw] tags=["key"]
# kind = "numbers"
# right = {died = 2, alive = 6, unknown = 2, "as alive" = 0.8, "as dead" = 0.6}
# forms = {died = "people", alive = "people", unknown = "people"}
# labels = {died = "the number who have died", alive = "the number known to be alive", unknown = "the number unknown", "as alive" = "the unknown counted as alive", "as dead" = "the unknown counted as dead"}
# layout = """
# | At month 9 | Your answer |
# | --- | --- |
# | Number who have died | {died} |
# | Number known to be alive | {alive} |
# | Number unknown | {unknown} |
# | Share alive, counting the unknown as alive | {as alive} |
# | Share alive, counting the unknown as dead | {as dead} |
# """
# wrong.late_censoring_as_unknown = {alive = 5, unknown = 3, "as dead" = 0.5}
# wrong.censored_as_events = {died = 4, unknown = 0, "as alive" = [0.6, 0.8]}
# wrong.risk_for_survival = {"as alive" = 0.2, "as dead" = 0.4}
# hints = ["Go patient by patient. Was this one still being followed at month 9?", "A time greater than 9 means alive at month 9, with or without a plus.", "Both shares are out of all ten."]

# %% [markdown] tags=["solution"]
# **Solution.** Two have died (3, 7) and two are unknown (5+, 8+). Six are alive, and that includes 11+: being censored later does not make month 9 unknown.
#
# Counting the unknown as alive gives 8/10 = 80%. Counting them as dead gives 6/10 = 60%.

# %% [markdown] tags=["slide"]
# ## In code
#
# Survival data are two columns: the time, and whether it ended in the event (1) or was censored (0).

# %% tags=["with"]
import numpy as np

time = np.array([3, 5, 7, 8, 10, 11, 14, 16, 20, 24])
event = np.array([1, 0, 1, 0, 1, 0, 1, 1, 1, 1])

died = np.sum((time <= 12) & (event == 1))
unknown = np.sum((time < 12) & (event == 0))
alive = len(time) - died - unknown
print(f"{alive} alive, {died} died, {unknown} unknown")
print(f"between {alive / 10:.0%} and {(alive + unknown) / 10:.0%} are alive")

# %% [markdown]
# The course library keeps the two columns in a `Cohort`, its table of patients. Its Kaplan-Meier estimate falls inside that range.

# %%
cohort = cl.Cohort(time, event, unit="months")
round(cl.kaplan_meier(cohort).survival_at(12), 2)

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 1b: A patient's time is 18+ months. What do you know?
# + They were event-free for 18 months; what came later is unknown | The true time is greater than 18 months, by an unknown amount.
# - They never had the event | Censored does not mean safe. The event may have come the day after they were last seen.
# - They had the event at about 18 months | The plus says that the event had not happened by then. | censored_as_events
# - Nothing useful | They came through 18 months without the event. That counts towards every estimate up to that time. | censored_dropped

# %% [raw] tags=["quiz", "slide"]
# 1c: A patient is diagnosed in month 10 of a study, and is alive when it ends in month 24. What is their time?
# + 14+ | The clock starts at their own diagnosis, and the event has not happened.
# - 24+ | That is calendar time. Their own clock started in month 10. | calendar_time
# - 14 | With no plus, this would say that they died. | censored_as_events

# %% [raw] tags=["quiz", "slide"]
# 1d: For time to relapse, S(3 years) = 0.8. What does that say?
# + 80% have not relapsed by three years | S(t) is the share still event-free after time t.
# - 80% relapse within three years | That would be the risk, which is 1 − S(t). Here it is 20%. | risk_for_survival
# - 80% of those who reach year 3 get through that year | S(t) is about everyone who started, over the whole time from the origin. | not_multiplied

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Survival data need an origin, an event, and for each patient a time and how it ended.
# 2. A censored time is partial information: the event came later than this, if it came at all.
# 3. Dropping censored patients, or counting them as alive or as dead, biases the answer.

# %% [markdown]
# ### The same in lifelines and in R
#
# You may later want the standard tools: lifelines for Python, or the survival package for R. Each lesson shows the matching lines. Both take the same two columns, and both give 0.66 here.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# print(KaplanMeierFitter().fit(time, event).predict(12))
# ```
#
# In R:
#
# ```r
# library(survival)
# time <- c(3, 5, 7, 8, 10, 11, 14, 16, 20, 24)
# event <- c(1, 0, 1, 0, 1, 0, 1, 1, 1, 1)
# summary(survfit(Surv(time, event) ~ 1), times = 12)$surv
# ```
#
# ### Sources
#
# The notation follows J. McGready, "Estimating the Survival Curve: The Kaplan Meier Approach", Johns Hopkins Bloomberg School of Public Health, 2009, which says "to *t* or beyond" but calculates what we do. The patients in this lesson are invented.
#
# **Next:** [the exercises](../exercises/01_time_to_an_event.ipynb), then [2. Kaplan-Meier by hand](02_kaplan_meier_by_hand.ipynb).

# %% tags=["pins"]
PINS = [
    ("70% 7/10", (alive + unknown) / 10),
    ("57% 4/7", alive / (alive + died)),
    ("40% 4/10", alive / 10),
    ("66% 0.66", cl.kaplan_meier(cohort).survival_at(12)),
    ("80% 8/10", 1 - np.mean((time <= 9) & (event == 1))),
    ("60% 6/10", np.mean(time > 9)),
    ("20%", 1 - 0.8),
]
GIVEN = "30 0.6 100% 2,000 14 16 20 24 18 0.8"
PEERS = "0.66"
