# %% [markdown] tags=["slide"]
# # 11. Your own data
#
# A colleague sends you a spreadsheet of 1,154 children with Wilms tumour, a cancer of the kidney. A pathologist has called each tumour's histology favourable or unfavourable.
#
# **How well does that call tell who will relapse within five years, and what should your manuscript say?**

# %% [markdown]
# By the end you can turn a spreadsheet into a validation report, catch the common slips, and write the methods paragraph. Allow 40 minutes. To make the form live, choose **Run ▸ Run All Cells**.

# %%
import course_lib as cl
from course_lib.data.example import wilms_sheet

# %% [markdown] tags=["slide"]
# ## One row for each patient

# %% tags=["with"]
sheet = wilms_sheet()
sheet.head()

# %% [markdown] tags=["with"]
# A report needs the **follow-up**, up to the event or the last contact, and the **status**, which says which of the two it was. A validation also needs the **risk group**, fixed without knowing the outcome.

# %% [markdown]
# Follow-up can also be two columns of dates: a start date, and one end date that holds either the event or the last contact. Other columns, empty rows and a title above the header do no harm. An empty cell in a column you use does: the report stops and names the row, because dropping that patient is your decision.
#
# These children are the sample from lesson 10: everyone who relapsed, and a random sample of the rest. In the full cohort of 4,028, which is our population, 85.3% were free of relapse at five years and 11.4% had unfavourable histology.

# %% [markdown] tags=["slide"]
# ## Predict

# %% [raw] tags=["predict", "with"]
# 11a: Follow-up in this sheet is in months. You want five-year results, and type 5 as the horizon. What does the arithmetic give?
# + Believable but wrong numbers | It gives the results at five months. They are valid, so no program can refuse them. Only a reader can tell that they are not what you meant.
# - An error, since the units disagree | A bare 5 has no unit to disagree with. Five months is a horizon like any other.
# - The five-year results | A horizon is always read in the unit of the follow-up. Five years is 60 here.
# - Numbers so odd that anyone would notice | Sensitivity and specificity at five months look much like any others.

# %% [markdown]
# ## Explore: make a report
#
# Choose the file **Example: Wilms tumour**. The follow-up is *Months*, in months. The status is *Status*, and its event value is *Relapsed*. The risk group is *Histology*, and its low-risk label is *Favourable*. Type `60` as the horizon. As the population survival, type `60=0.853`, which means 0.853 at 60 months, and as its high-risk share, `0.114`. Press **Make the report**.
#
# Then make these slips on purpose, one at a time. Which are refused, and which can only be questioned?
#
# 1. Give the population survival as `60=85.3`. Then give the share who relapsed, `60=0.147`.
# 2. Empty both population fields, and ask for the horizon `5`. Then ask for `1826`, which is five years in days.
# 3. Go back to `60`, and choose *No relapse* as the event value.

# %% tags=["slide"]
cl.explore.report_form()

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# A survival of 85.3 is impossible, and nobody was followed for 1,826 months. Both are refused.
#
# The others could be true, so each gives a report. The horizon of five months gets a caution at the top. The 0.147 is caught only because the high-risk share no longer fits; without that share, it is just said back to you: "14.7% are still event-free then". The reversed status gets no caution here, and shows only in the line that says what counted as an event. That is why you read **What was read** first, every time.
#
# </details>

# %% [markdown]
# Now try a file of your own. It is read by the Python behind this notebook, on whichever computer that runs, and its rows are not saved with the notebook. On Binder that computer is a public one, so use only invented or published data there.

# %% [markdown] tags=["slide"]
# ## Work it: check the report by hand
#
# | At 60 months | Event-free | Relapsed | Kaplan-Meier | Adjusted |
# | --- | --- | --- | --- | --- |
# | Favourable | 521.9 (TN) | 387.1 (FN) | 0.574 | 0.889 |
# | Unfavourable | 48.3 (FP) | 196.7 (TP) | 0.197 | 0.593 |
#
# Sensitivity is 196.7/(196.7 + 387.1) = 0.337. Specificity is 521.9/(521.9 + 48.3) = 0.915.
#
# Now take 1,000 children from the population. Of the 853 who stay well, 0.915 × 853 = 780 are called favourable. So are (1 − 0.337) × 147 = 97 of the 147 who relapse. That group's survival is 780/(780 + 97) = 0.889.

# %% [markdown]
# The counts are not whole because censored children are shared between the two columns, as in lesson 8. Kaplan-Meier describes this sample, which is crowded with relapses by design. The adjusted values describe the population, if sensitivity and specificity carry over to it.

# %% [markdown] tags=["slide"]
# ### Your turn
#
# The report makes one check of that assumption. Of the same 1,000 children, how many would be called unfavourable? Does that fit the population's real share, 11.4%?
#
# | | Stay well | Relapse |
# | --- | --- | --- |
# | **Called favourable** | 780 | 97 |
# | **Called unfavourable** | ? | ? |
# | Total | 853 | 147 |
#
# <details><summary>Check your sum</summary>
#
# 73 + 50 = 123 in 1,000. The report, which rounds last, says 12.2%. That is near 11.4%, so the check gives no reason for doubt. It cannot prove the assumption.
#
# </details>

# %% [markdown] tags=["slide"]
# ## In code


# %% tags=["with"]
def survival_at_60(rows):
    time, relapsed = rows["Months"], rows["Status"] == "Relapsed"
    events = time[relapsed & (time <= 60)].value_counts()
    at_risk = [(time >= t).sum() for t in events.index]
    return (1 - events / at_risk).prod()


low, high = sheet[sheet["Histology"] == "Favourable"], sheet[sheet["Histology"] == "Unfavourable"]
tn, fp = len(low) * survival_at_60(low), len(high) * survival_at_60(high)
fn, tp = len(low) - tn, len(high) - fp
well, missed = tn / (tn + fp) * 0.853, fn / (fn + tp) * 0.147
print(f"Adjusted survival with favourable histology: {well / (well + missed):.3f}")

# %% [markdown]
# Those lines check nothing: misspell "Relapsed" and nobody relapses. The course library takes two calls, the same two that the form makes. For a file of your own, put its name, such as `"patients.xlsx"`, in place of `sheet`.

# %% tags=["slide"]
cohort = cl.read_cohort(
    sheet,
    time="Months",
    unit="months",
    event="Status",
    event_value="Relapsed",
    group="Histology",
    reference="Favourable",
)
report = cl.validation_report(
    cohort,
    horizons=[60],
    population_survival={60: 0.853},
    population_high_risk_share=0.114,
)

# %%
report

# %% [markdown]
# `report.save("report.html")` writes one file that you can print or send. End the name in `.csv` for the table, or `.pdf` for the Kaplan-Meier figure. The same works in a terminal, with no notebook:
#
# ```text
# survival-course report patients.xlsx --time Months --unit months --event Status --event-value Relapsed --group Histology --reference Favourable --horizon 60 --population-survival 60=0.853 --out report.html
# ```

# %% [markdown] tags=["slide"]
# ## The methods paragraph
#
# The report ends with a paragraph for your manuscript. It says what was calculated. Four things only you can add:
#
# 1. When follow-up began, and what counted as the event.
# 2. How patients entered the sample, and why some were lost.
# 3. Whether the groups and horizons were fixed before you saw the outcomes.
# 4. Where the population's rate came from, and why it fits your patients.
#
# With no trustworthy rate, leave it out, and report sensitivity and specificity.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% [raw] tags=["quiz", "with"]
# 11b: The status column of a file holds 1 and 2. Which is the event?
# + Ask whoever made the file | Both codings are in use, and both give a believable curve. The report will not go on until you say.
# - 1, as always | In a 0/1 coding it usually is. With 1 and 2, many files use 1 for alive and 2 for dead.
# - Whichever is rarer | In a deadly disease, or with long follow-up, events outnumber censorings.

# %% [raw] tags=["quiz", "with"]
# 11c: A registry reports a five-year mortality of 35%. What is the population survival?
# + 0.65 | Survival is the share still event-free, written between 0 and 1.
# - 0.35 | That is the share with the event, the prevalence. It is a possible survival too, so it would not be refused.
# - 65 | That is the percentage. It would be refused: write the share.

# %% [raw] tags=["quiz", "slide"]
# 11d: Some patients have no status, and the report stops at their rows. What should you do?
# + Look up their records | Each may be an event or a censoring. If you cannot find out, try both, and report how much it matters.
# - Mark them as censored | Censored means known to be event-free at that time. You do not know that.
# - Delete the rows and move on | If records go missing more often after a death, survival is then too high, and no reader can tell.

# %% [markdown] tags=["slide"]
# ## Take away
#
# 1. Say which value is the event, which group is low-risk, and what the unit is. None of them can be guessed.
# 2. Read what was read before you read the results. The worst slips give believable numbers.
# 3. Report sensitivity and specificity at stated horizons. Show an adjusted survival only beside Kaplan-Meier, with its assumption.

# %% [markdown]
# ### The same in lifelines and in R
#
# Neither makes this report, but both give its Kaplan-Meier values, such as 0.574 for favourable histology. R's survival package holds the same children as `nwtco`, with times in days.
#
# In Python:
#
# ```python
# from lifelines import KaplanMeierFitter
#
# print(KaplanMeierFitter().fit(low["Months"], low["Status"] == "Relapsed").predict(60))
# ```
#
# In R:
#
# ```r
# library(survival)
# low <- subset(nwtco, (in.subcohort | rel == 1) & histol == 1)
# summary(survfit(Surv(edrel, rel) ~ 1, data = low), times = 1826)$surv
# ```
#
# ### Where to go next
#
# | If you need | Learn about | In R |
# | --- | --- | --- |
# | Several predictors at once | Cox regression | `coxph` |
# | To know whether a hazard ratio is steady over time | Schoenfeld residuals | `cox.zph` |
# | Other events that prevent yours | Competing risks, cumulative incidence | `survfit`, with a factor as the status |
# | Patients who join after the origin | Delayed entry | `Surv(entry, exit, event)` |
# | To estimate a hazard ratio from a sample like this one | Case-cohort analysis | `cch` |
#
# Before you write up a prediction model, read the TRIPOD reporting guideline.
#
# ### Sources
#
# The report follows the advice of D. Krstajic, arXiv:1611.01480. The data are from the National Wilms Tumor Study, by way of Breslow and Chatterjee (1999) and R's survival package.
#
# This is the last lesson. **Back to** [the map of the course](00_start_here.ipynb).

# %% tags=["pins"]
# Every number in the prose, as printed, against its computed value. The build drops this cell; a test runs it.
full = cl.datasets.nwtco()
result = cl.adjusted_survival(cohort, 60, 0.853)
matrix = result.matrix
asked = {"horizons": [60], "population_survival": {60: 0.147}}
swapped = cl.read_cohort(sheet, "Months", "Status", "Histology", event_value="No relapse", reference="Favourable")
assert cl.validation_report(cohort, horizons=[5]).cautions
assert cl.validation_report(cohort, **asked, population_high_risk_share=0.114).cautions
assert not cl.validation_report(cohort, **asked).cautions and not cl.validation_report(swapped, horizons=[60]).cautions
PINS = [
    ("1,154", len(sheet)),
    ("4,028", len(full)),
    ("85.3% 0.853", cl.kaplan_meier(full).survival_at(1826)),
    ("85.3", 100 * cl.kaplan_meier(full).survival_at(1826)),
    ("853", 1000 * cl.kaplan_meier(full).survival_at(1826)),
    ("14.7% 0.147", 1 - 0.853),
    ("147", 1000 - 853),
    ("11.4%", len(full.groups["High-risk"]) / len(full)),
    ("521.9", matrix.tn),
    ("387.1", matrix.fn),
    ("48.3", matrix.fp),
    ("196.7", matrix.tp),
    ("0.574", matrix.low.survival),
    ("0.197", matrix.high.survival),
    ("0.889", result.low_risk.estimate),
    ("0.889", 780 / (780 + 97)),
    ("0.889", well / (well + missed)),
    ("0.593", result.high_risk.estimate),
    ("0.337", matrix.sensitivity),
    ("0.915", matrix.specificity),
    ("780", 0.915 * 853),
    ("97", (1 - 0.337) * 147),
    ("73", 853 - 780),
    ("50", 147 - 97),
    ("123", 73 + 50),
    ("12.2%", result.implied_high_risk_share),
    ("0.65", 1 - 0.35),
]
GIVEN = "60 1826 1,826 1,000 35% 0.35 65"  # Data and premises, not results.
PEERS = "0.574"  # What the lifelines and R lines must print.
