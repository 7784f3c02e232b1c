# %% [markdown] slideshow={"slide_type": "slide"}
# # 11 · Sequences and trees
#
# How can an SVM learn from things that are not rows of numbers, such as a molecule written as text?

# %% [markdown]
# **You will learn to** build kernels by counting the parts that two objects share, use them to recognize molecules that kill bacteria, trace a score back to the examples behind it, and notice when a data set makes your model look better than it is.
#
# **Before you start,** read [lecture 06](06_kernels.ipynb) and [lecture 07](07_kernel_svm.ipynb) for kernels, and [lecture 08](08_svms_in_practice.ipynb) for cross-validation and paired differences. You need no biology.
#
# **Time:** about 75 minutes, and an hour more for the six problems.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from collections import Counter

import numpy as np
import pandas as pd
from scipy.stats import sem
from sklearn.model_selection import cross_validate, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from course_lib import (
    KernelSVM,
    LinearSVM,
    answer_box,
    datasets,
    explain,
    features,
    kernels,
    labs,
    plots,
    show_source,
)

plots.use_style()


def paired(a, b):
    """Lecture 08's paired difference: the mean of a − b, and its standard error."""
    delta = 100 * np.subtract(a, b, dtype=float)
    return f"{delta.mean():+.1f} ± {sem(delta):.1f} points"

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A table of peptides
#
# Living things build proteins by stringing together small molecules called **amino acids**. There are 20 standard kinds, and each has a letter. A short chain is a **peptide**, and each link in it is a **residue**. So a peptide is a piece of text, its **sequence**. This one, magainin 2, comes from the skin of a frog:
#
# `GIGKFLHSAKKFGKAFVGEIMNS`
#
# It is **antimicrobial**: it kills bacteria, by making holes in the oily membrane that encloses them.

# %% [markdown]
# Such peptides might become new antibiotics. But each candidate must be made and tested in a laboratory, and there are $20^{23}$ sequences of this length alone. A classifier could say which to try first.
#
# Our table comes from the modlAMP package, by Alex Müller, Gisela Gabernet and Gisbert Schneider (BSD-3-Clause license). We have set a fifth of its distinct sequences aside, to mark assignment 7, and we load the rest as it came.

# %% [markdown] slideshow={"slide_type": "slide"}
# In our table, the label $+1$ marks a peptide from a database of known antimicrobials. The label $-1$ marks a short entry drawn at random from UniProt, a catalog of proteins of all kinds. Nobody tested those for this table, so they are only **presumed inactive**.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Load the raw table, and count its copies
raw = pd.DataFrame(dict(zip(["sequence", "label"], datasets.peptides(clean=False), strict=True)))
copies = raw["sequence"].value_counts()
disputed = raw.groupby("sequence")["label"].nunique() == 2
print(f"{len(raw):,} rows, but only {len(copies):,} different sequences")
print(f"one of them occurs {copies.max()} times, and {disputed.sum()} occur with both labels")
assert (len(raw), copies.max(), disputed.sum()) == (4146, 25, 22)  # guard

# %% [markdown]
# ### Duplicates and leakage
#
# Copies arise because different species can make the very same peptide. The 22 sequences with both labels are known antimicrobials that were also drawn as "inactive". So some negatives are wrong, and we can spot only those that are on both lists.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** A *lookup table* looks a peptide up among the training rows, and answers $+1$ if it is not there. The classes are about equal in size. If we split this table at random, will it score 50% on the test rows?
#
# <details><summary>Answer</summary>
#
# More. Some test rows are copies of training rows, and it gets those right without having learned anything.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# To clean the table, keep one copy of each row. A sequence that still occurs twice has both labels, and since the table contradicts itself there, we drop both rows. `datasets.peptides()` returns the result. Only then do we split off a quarter for testing.

# %%
def split(sequences, labels):
    return train_test_split(list(sequences), np.array(labels), test_size=0.25, random_state=1, stratify=labels)


train, test, y, y_test = split(*datasets.peptides())
assert (len(train), len(test)) == (2772, 924)  # guard
assert list(raw.drop_duplicates().drop_duplicates("sequence", keep=False)["sequence"]) == datasets.peptides()[0]  # guard

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Score the lookup table on the raw rows and on the clean ones
for name, (sequences, labels) in ("raw", datasets.peptides(clean=False)), ("clean", datasets.peptides()):
    known, asked, y_known, y_asked = split(sequences, labels)
    lookup = dict(zip(known, y_known, strict=True))
    accuracy = np.mean([lookup.get(s, 1) for s in asked] == y_asked)
    print(f"{name:6} {len(labels):,} rows, {np.mean(labels == 1):.0%} positive: the lookup table scores {accuracy:.1%}")
    assert abs(accuracy - {"raw": 0.617, "clean": 0.55}[name]) < 0.01  # guard

# %% [markdown]
# The copies lift the lookup table from 50% to 62%: this is lecture 08's leakage. On the clean table it can only answer $+1$, and scores the share of the positives. That 55% is our baseline. From here on, `train` and `test` are the clean table's 2,772 and 924 sequences. We picked a seed that puts magainin in the test quarter, so that we can use it as an unseen example.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Composition
#
# An SVM needs inner products, so we must say what the inner product of two texts is. The simplest way is to count letters. For a sequence $s$ of length $|s|$, and each letter $u$,
#
# $$\phi_u(s) = \frac{\text{the number of times that } u \text{ occurs in } s}{|s|}.$$
#
# These 20 shares are the **amino-acid composition**. `KAKK` has $\phi_\mathtt{K} = \tfrac34$, $\phi_\mathtt{A} = \tfrac14$ and 18 zeros.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Now every peptide is a row of 20 numbers, and lecture 08's workflow applies: standardize, then try a linear and an RBF SVM. Every SVM in this lecture has $C = 1$, untuned, and we take $\gamma = 1/20$ for 20 standardized features.

# %%
X, X_test = features.composition(train), features.composition(test)
linear = make_pipeline(StandardScaler(), LinearSVM(C=1)).fit(X, y)
curved = make_pipeline(StandardScaler(), KernelSVM(kernels.RBF(gamma=0.05), C=1, progress=False)).fit(X, y)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print both test accuracies, the baseline and the paired difference
by_composition = {"composition, linear": linear.predict(X_test) == y_test, "composition, RBF": curved.predict(X_test) == y_test}
for name, hits in by_composition.items():
    print(f"{name:20} test accuracy {hits.mean():.1%}")
print(f"{'always +1':20} test accuracy {np.mean(y_test == 1):.1%}")
print("RBF − linear:", paired(by_composition["composition, RBF"], by_composition["composition, linear"]))
assert np.allclose([hits.mean() for hits in by_composition.values()], [0.808, 0.879], atol=0.008)  # guard

# %% [markdown]
# Letters alone take us to 81%, and to 88% with a curved boundary. The paired difference is many standard errors from zero, so that gain is real.
#
# ### Reading the weights
#
# What has the linear model learned? Two facts of chemistry help to read it.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# The residues `K` and `R` carry a positive electric charge, and `D` and `E` a negative one. And the surface of a bacterium is negatively charged.
#
# **Predict.** Which signs will the linear model's weights for `K`, `R`, `D` and `E` have?
#
# <details><summary>Answer</summary>
#
# Opposite charges attract, so expect positive weights for `K` and `R`, and negative ones for `D` and `E`. The plot bears that out for all but `R`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# For comparison we also fit a second, smaller table from the same source, which sets antimicrobial peptides against pieces of proteins that sit inside a membrane.

# %% tags=["hide-input"]
# Fit the second table, and print the share of R in each kind of peptide
small, small_test, y_small, y_small_test = split(*datasets.peptides("membrane"))
X_small = features.composition(small)
other = make_pipeline(StandardScaler(), LinearSVM(C=1)).fit(X_small, y_small)
accuracies = linear.score(X_test, y_test), other.score(features.composition(small_test), y_small_test)
print(f"{len(small)} training and {len(small_test)} test peptides, {np.mean(y_small_test == 1):.0%} positive")
shares = [rows[:, features.AMINO_ACIDS.index("R")].mean() for rows in (X[y == 1], X[y == -1], X_small[y_small == -1])]
print("mean share of R: {:.0%} in antimicrobials, {:.0%} in random proteins, {:.0%} in membrane pieces".format(*shares))
assert np.allclose(shares, [0.05, 0.08, 0.02], atol=0.005)  # guard

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the weights of both linear models
weights = pd.DataFrame({"random proteins": linear[-1].w_, "membrane pieces": other[-1].w_}, list(features.AMINO_ACIDS))
weights = weights.sort_values("random proteins")
for ax, name, accuracy in zip(plots.panels(2, 4.6, 3), weights, accuracies, strict=True):
    colors = [(plots.COLOR[1 if weight > 0 else -1], 1 if u in "KRDE" else 0.3) for u, weight in weights[name].items()]
    ax.bar(weights.index, weights[name], color=colors)
    ax.axhline(0, color=plots.INK, lw=0.8)
    ax.set(title=f"Against {name}: test accuracy {accuracy:.0%}", xlabel="amino acid (strong color: charged)", ylabel="weight")
assert list(weights.index[[0, -1]]) == ["M", "C"] and (weights.loc[["D", "E"], "random proteins"] < 0).all()  # guard
assert np.array_equal(np.sign(weights.loc[["K", "R"]]), [[1, 1], [-1, 1]])  # guard

# %% [markdown]
# On the left, `K` has a positive weight, and `D` and `E` have negative ones. The letter `C` is highest: two of them can bond to each other, which locks many antimicrobial peptides into shape. The strongest weight there belongs to `M`, for a poor reason that section 6 tracks down.

# %% [markdown] slideshow={"slide_type": "slide"}
# `R`, despite its charge, has a negative weight when the negatives are random proteins, and a positive one when they are membrane pieces. It makes up 5% of an antimicrobial peptide on average. That is little beside the random proteins' 8%, and a lot beside the membrane pieces' 2%.
#
# **Weights describe the contrast between two particular sets.** They suggest an explanation, and do not prove a cause.

# %% [markdown]
# | The composition SVM | |
# |---|---|
# | Representation | $f(s) = \mathbf{w}\cdot\phi(s) + b$ on 20 standardized shares, or an RBF kernel on them |
# | Evaluation | $\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i \max(0, 1 - y_i f(s_i))$, over the training sequences $s_i$ |
# | Optimization | The same solvers as before |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The spectrum kernel
#
# Sort magainin's letters into alphabetical order, and you have a different molecule with the same composition. No model of the composition can tell the two apart.
#
# To keep some of the order, count **words**: runs of $\ell$ neighboring letters, overlaps included. A sequence has $|s| - \ell + 1$ of them. With $\ell = 2$, the words of `KAKAK` are `KA`, `AK`, `KA` and `AK`.

# %% [markdown] slideshow={"slide_type": "slide"}
# From now on, let $\phi_u(s)$ be the number of times that the word $u$ occurs in $s$. The list of all these counts is the sequence's **spectrum**, and the inner product of two spectra is the **spectrum kernel**:
#
# $$k(s, t) = \sum_u \phi_u(s)\,\phi_u(t).$$
#
# It is an inner product of features, so it is a valid kernel with nothing more to prove. With $\ell = 3$ we speak of the *3-spectrum*.

# %% [markdown]
# Christina Leslie, Eleazar Eskin and William Noble introduced this kernel for proteins in 2002. Biologists call the words *k-mers*, so the library's argument for $\ell$ is named `k`. On this page $k$ is always the kernel, and $\ell$ is a length, never a loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Counting pairs of equal words
#
# The kernel's sum has $20^\ell$ terms, which is 3.2 million at $\ell = 5$. We never need to list them. Write $s_{(p)}$ for the word that starts at place $p$ of $s$, and $[P]$ for 1 if $P$ is true and 0 if not. Then $\phi_u(s) = \sum_p [s_{(p)} = u]$. At most one $u$ can equal two words at once, so
#
# $$\begin{aligned} k(s, t) &= \sum_p\sum_q\sum_u [s_{(p)} = u]\,[t_{(q)} = u] \\ &= \sum_p\sum_q [s_{(p)} = t_{(q)}]. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# **The kernel is the number of pairs of equal words**, one from each sequence. Each square marks one such pair, for magainin and a close relative.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Mark the pairs of equal words, for three word lengths
magainin, relative = "GIGKFLHSAKKFGKAFVGEIMNS", "GIGKFLHSAGKFGKAFIGEIMKS"
for ax, ell in zip(plots.panels(3, 3.3, 3.4), (1, 2, 3), strict=True):
    equal = np.array([[u == v for v in kernels.strings.words(magainin, ell)] for u in kernels.strings.words(relative, ell)])
    assert equal.sum() == kernels.Spectrum(ell)([magainin], [relative])[0, 0] == (63, 23, 14)[ell - 1]  # guard
    ax.plot(*np.nonzero(equal)[::-1], "s", color=plots.GREEN, markersize=6)
    for p, (u, v) in enumerate(zip(magainin, relative, strict=True)):
        ax.text(p, 23.5, u, size=8, ha="center", va="center")
        ax.text(-1.5, p, v, size=8, ha="center", va="center")
    ax.set(title=f"ℓ = {ell}: {equal.sum()} equal pairs", xlim=(-2.5, 23), ylim=(24.5, -1), xticks=[], yticks=[], aspect="equal",
           xlabel="place p in magainin", ylabel="place q in its relative")

# %% [markdown]
# A stretch that the two sequences share shows as a diagonal. Single letters match all over, by chance. Longer words leave little but the real likeness. They are also brittle: one changed letter destroys up to $\ell$ words.
#
# Comparing all pairs of places takes about $|s|\,|t|$ steps. A dictionary of counts needs only about $|s| + |t|$: count the words of $s$, then look up each word of $t$. You write that in assignment 7. Here we call the library, on an example small enough to check by hand. `KAKAK` has `KA` twice and `AK` twice, and `AKAG` has each once, so the kernel should be $2 \times 1 + 2 \times 1 = 4$.

# %%
two_letters = kernels.Spectrum(k=2)
print(dict(two_letters.counts("KAKAK")), dict(two_letters.counts("AKAG")))
print("k =", two_letters(["KAKAK"], ["AKAG"])[0, 0])
assert two_letters(["KAKAK"], ["AKAG"])[0, 0] == 4  # guard

# %% [markdown]
# The library stores only the nonzero counts of all the sequences, and gets a whole Gram matrix from one sparse matrix product.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Normalizing, and choosing the word length
#
# A long sequence has more words, so it looks more similar to everything. We therefore **normalize** each spectrum to length 1, as in lecture 06, problem 5:
#
# $$\hat k(s, t) = \frac{k(s, t)}{\sqrt{k(s, s)\,k(t, t)}}.$$
#
# This is the cosine of the angle between the spectra: 0 if they share no word, and 1 for a sequence with itself. We call it their **similarity**.

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** As the word length $\ell$ grows from 1 to 6, what happens to the training accuracy, and to the cross-validated accuracy?
#
# <details><summary>Answer</summary>
#
# The first climbs to nearly 100%. The second rises, then falls. Long words are rarely shared, so the Gram matrix nears the identity and the SVM overfits, as with a huge $\gamma$ in lecture 07.
#
# </details>

# %% tags=["hide-input"]
# Cross-validate each word length
lengths, some, curves = range(1, 7), train[:1000], []  # part of the training set, to save time
for ell in lengths:
    K = kernels.Spectrum(ell, normalize=True)(some, some)
    folds = cross_validate(SVC(kernel="precomputed", C=1), K, y[:1000], cv=3, return_train_score=True)
    curves.append((folds["train_score"].mean(), folds["test_score"].mean(), np.mean(K[np.triu_indices_from(K, 1)] > 0)))

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the accuracies, and the share of pairs with a word in common
fitted, validated, sharing = 100 * np.transpose(curves)
left, ax = plots.panels(2, 4.4, 3)
left.plot(lengths, fitted, "s--", color=plots.GRAY, label="training")
left.plot(lengths, validated, "o-", color=plots.GREEN, label="cross-validated")
left.set(xlabel="word length ℓ", ylabel="accuracy (%)", title=f"On 1,000 peptides, ℓ = {validated.argmax() + 1} is best")
left.legend(loc="center right")
ax.bar_label(ax.bar(lengths, sharing, color=plots.GRAY), fmt="%.1f")
ax.set(xlabel="word length ℓ", ylabel="pairs of peptides (%)", title="Pairs that share any word", ylim=(0, 110));
assert validated.argmax() + 1 == 3 and fitted[-1] > 98 and validated[-1] < validated[2] - 3  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### An SVM on a list of strings
#
# Cross-validation, on 1,000 of the training peptides, picks $\ell = 3$. Now we fit them all. `KernelSVM` takes the list of strings as it is, since it looks at an example only through the kernel.

# %% slideshow={"slide_type": "-", "code": true}
spectrum = kernels.Spectrum(k=3, normalize=True)
svm = KernelSVM(spectrum, C=1, progress=False).fit(train, y)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print the three test accuracies, each paired with the spectrum's
right = by_composition | {"3-spectrum": svm.predict(test) == y_test}
for name, hits in right.items():
    print(f"{name:20} test accuracy {hits.mean():.1%}", "" if name == "3-spectrum" else f"  minus the spectrum's: {paired(hits, right['3-spectrum'])}")
assert abs(right["3-spectrum"].mean() - 0.872) < 0.008  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# The spectrum scores 87%. That is well above the linear model on composition, but within a standard error of the RBF one, which knows nothing of order.
#
# | The spectrum SVM | |
# |---|---|
# | Representation | $f(s) = \sum_i \alpha_i\,\hat k(s_i, s) + b$, where $\hat k$ compares counts of words |
# | Evaluation | $\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + C\sum_i \max(0, 1 - y_i f(s_i))$ |
# | Optimization | The same solvers: they see only $K$ |

# %% [markdown]
# ## 4. What is behind a score?
#
# A chemist will want a reason before spending a week on your candidate.

# %% [markdown] slideshow={"slide_type": "slide"}
# The score splits in two ways. It has one term $\alpha_i\hat k(s_i, s)$ for each **training peptide**. And if we write out the inner product, with $\hat\phi = \phi/\lVert\phi\rVert$, and swap the sums, it has one term for each **word**:
#
# $$\begin{aligned} f(s) - b &= \sum_i \alpha_i\sum_u \hat\phi_u(s_i)\,\hat\phi_u(s) \\ &= \sum_u w_u\,\hat\phi_u(s). \end{aligned}$$
#
# A word's weight $w_u = \sum_i \alpha_i\,\hat\phi_u(s_i)$ is a sum over the support vectors that contain it.

# %% [markdown]
# We check both splits on magainin, which the model has never seen.

# %% tags=["hide-input"]
# Add up magainin's score by word, and by training peptide
def unit_spectrum(s):
    counts = spectrum.counts(s)
    norm = np.linalg.norm(list(counts.values()))
    return {u: count / norm for u, count in counts.items()}


w = Counter()
for i in svm.support_:
    w.update({u: svm.alpha_[i] * value for u, value in unit_spectrum(train[i]).items()})
by_word = sum(w[u] * value for u, value in unit_spectrum(magainin).items()) + svm.b_
by_peptide = explain.by_examples(svm, magainin).score
print(f"magainin scores {by_peptide:.3f} by peptide and {by_word:.3f} by word, of which b = {svm.b_:.3f}")
assert magainin in test and np.isclose(by_word, by_peptide)  # guard

# %% [markdown]
# The lab draws both splits for whatever you type. On the left, each bar is a training peptide's term, and capitals mark the words that it shares with yours. On the right, each bar is a word's term, drawn over its middle letter.

# %% slideshow={"slide_type": "slide"}
labs.type_a_peptide(magainin, training=(train, y))

# %% [markdown]
# Things to try:
#
# 1. Replace each `K` with `E`, which reverses the charge. The score falls from $+1.05$ to $-0.76$. Has the model understood charge? Try `R` instead, which keeps it. The score still falls, to $+0.06$: you have destroyed familiar words, and the kernel does not know that `R` resembles `K`.
# 2. Sort the letters: `AAEFFFGGGGHIIKKKKLMNSSV`. The composition is magainin's, but its relative vanishes from the list, and the score halves.
# 3. Type `MACHINELEARNING`. The model scores any text in its alphabet, and has no way to say "I do not know". Your only warning is the low similarity to the nearest training peptide: 0.15, where magainin has 0.77.
#
# The next cell prints these scores, for readers without a live lab.

# %% tags=["hide-input"]
# Print the scores of the five sequences
tries = [magainin, magainin.replace("K", "E"), magainin.replace("K", "R"), "".join(sorted(magainin)), "MACHINELEARNING"]
scores, nearest = svm.decision_function(tries), spectrum(tries, train).max(axis=1)
for s, f, closeness in zip(tries, scores, nearest, strict=True):
    print(f"{s:24} score {f:+.2f}, similarity to the nearest {closeness:.2f}")
assert np.allclose([*scores, *nearest[[0, -1]]], [1.05, -0.76, 0.06, 0.56, -0.54, 0.77, 0.15], atol=0.02)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Relatives make the test too easy
#
# The top peptide behind magainin's score differs from it in just two letters. Evolution copies sequences with small changes, and chemists make variants of the ones that work.
#
# So the table is full of **relatives**: near-duplicates, which our cleaning left in. They come in groups, called **families**.

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# Let us sort the test peptides by their similarity to the nearest training peptide. As a baseline, we simply copy that neighbor's label.
#
# **Predict.** How will the models do on the **strangers**, whose nearest training peptide has a similarity below 0.3?
#
# <details><summary>Answer</summary>
#
# Worse, all of them, and copying suffers most. With a close relative at hand, copying its label is about as good as any SVM.
#
# </details>

# %% tags=["hide-input"]
# Group the test peptides by their similarity to the nearest training peptide
similarity = spectrum(test, train)
compared = right | {"copy the nearest": y[similarity.argmax(axis=1)] == y_test}
group = np.digitize(similarity.max(axis=1).round(9), [0.3, 0.6])
by_group = 100 * pd.DataFrame(compared).groupby(group).mean()
by_group["the group's larger class"] = [100 * max(share, 1 - share) for share in pd.Series(y_test > 0).groupby(group).mean()]
names = "strangers\nbelow 0.3", "in between\n0.3 to 0.6", "with a close relative\n0.6 or more"
by_group.index = [f"{n} {name}" for name, n in zip(names, np.bincount(group), strict=True)]
print(f"copying the nearest label: test accuracy {compared['copy the nearest'].mean():.1%}")
strangers = group == 0
for name, rival, rows in [("all", "copy the nearest", group >= 0), ("strangers", "copy the nearest", strangers), ("strangers", "composition, linear", strangers)]:
    print(f"{name:9}  3-spectrum minus {rival:19} {paired(compared['3-spectrum'][rows], compared[rival][rows])}")

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw each model's accuracy in each group
colors = [plots.PURPLE, plots.RED, plots.GREEN, plots.INK, plots.GRAY]
ax = by_group.plot.bar(ax=plots.panels(1, 8.6, 3.3)[0], rot=0, width=0.85, color=colors, legend=False, ylim=(0, 108))
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.0f")
ax.set(xlabel="similarity to the nearest training peptide", ylabel="test accuracy (%)", title="Every model does worst on the strangers")
plots.legend(ax);
assert list(np.bincount(group)) == [353, 213, 358] and abs(compared["copy the nearest"].mean() - 0.85) < 0.01  # guard
assert np.allclose(by_group.iloc[[0, 2]], [[74, 77, 74, 65, 57], [87, 96, 99, 99, 64]], atol=1.2)  # guard

# %% [markdown]
# With a close relative at hand, copying is as good as the spectrum SVM. Over the whole test, copying scores 85%, only two points behind, a gap of just under two standard errors. The SVM's clear gain over copying is on the strangers. Even so, it gets only 74% of those right, no better than the linear model on composition. Always naming their larger class gets 57%. (This comparison is a little hard on the spectrum, since we picked the strangers for sharing few of its words.)

# %% [markdown] slideshow={"slide_type": "slide"}
# So is the spectrum SVM's accuracy 87%, as on the whole test, or 74%, as on the strangers? That depends on the question.
#
# If you will classify more peptides from the same catalogs, the random split is a fair test. If you hope to discover a new family, it is not, and you should **keep whole families on one side of the split**.

# %% [markdown]
# You will do that in the assignment. The same care applies to several scans of one patient, or several drafts of one document.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. When position matters
#
# The spectrum forgets where a word stands. Often that is right, but a living cell reads some signals only at a particular place, such as near the start of a chain.
#
# Here is a **synthetic** case. Every sequence has 40 random letters, with the word `WCW` planted in it. The word starts at one of the places 1 to 15 in the positives, and 21 to 35 in the negatives. Both classes have the same words, so the spectrum can only guess.

# %% [markdown] slideshow={"slide_type": "slide"}
# The obvious repair is to count a pair of equal words only if their places $p$ and $q$ agree. But then a word at place 7 teaches nothing about the same word at place 8. To forgive small shifts, choose a whole number $h$, the **window**, and let
#
# $$k(s, t) = \sum_{p,\,q} [s_{(p)} = t_{(q)}]\;\max(0,\, h - |p - q|).$$
#
# A pair counts $h$ times if it is perfectly aligned, and once less for each step apart.

# %% [markdown]
# Is that a kernel? We cannot weight the pairs however we like (problem 3), so we need features. Let the word at place $p$ *cover* the $h$ places $p, p + 1, \dots, p + h - 1$. Give each word $u$ and place $r$ a feature, which counts the copies of $u$ that cover $r$. In the inner product, two equal words at $p$ and $q$ then meet once for each place that both cover. Two runs of $h$ places, $|p - q|$ apart, overlap in $\max(0, h - |p - q|)$ places, which is our weight. The library counts exactly these features, and we check it against the double sum.

# %%
show_source(kernels.Positional.parts)

# %% tags=["hide-input"]
# Compare the library's kernel with the double sum
for h in 1, 4, 30:
    pairs = [(p, q) for p in range(22) for q in range(22) if magainin[p : p + 2] == relative[q : q + 2]]
    double_sum = sum(max(0, h - abs(p - q)) for p, q in pairs)
    assert kernels.Positional(k=2, window=h)([magainin], [relative])[0, 0] == double_sum  # guard
    print(f"h = {h:2}: double sum {double_sum}, library {kernels.Positional(k=2, window=h)([magainin], [relative])[0, 0]:.0f}")

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** With 40 training sequences, which window best tells an early `WCW` from a late one: 1, 10 or 100?
#
# <details><summary>Answer</summary>
#
# The window of 10. At $h = 1$ the model must meet the word at each place separately, and 40 examples leave some places out. At $h = 100$ even distant pairs count for a lot, and the kernel drifts back toward the spectrum.
#
# </details>

# %% tags=["hide-input"]
# Plant the word, and test each window
random = np.random.RandomState(0)
y_planted = np.resize([1, -1], 190)
starts = random.randint(15, size=190) + 20 * (y_planted == -1)
fillers = ["".join(random.choice(list(features.AMINO_ACIDS), 37)) for _ in y_planted]
planted = [filler[:p] + "WCW" + filler[p:] for filler, p in zip(fillers, starts, strict=True)]


def held_out_accuracy(kernel, examples, labels, n):
    """Train on the first n examples, and test on the others."""
    return 100 * KernelSVM(kernel, C=1).fit(examples[:n], labels[:n]).score(examples[n:], labels[n:])


windows = [1, 3, 10, 100]
placed = [held_out_accuracy(kernels.Positional(3, h, normalize=True), planted, y_planted, 40) for h in windows]
placeless = held_out_accuracy(spectrum, planted, y_planted, 40)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the planted words, and the accuracy against the window
left, ax = plots.panels(2, 4.4, 3)
left.barh(range(12), 40, left=0.5, color=plots.GRAY, alpha=0.2)
left.barh(range(12), 3, left=starts[:12] + 0.5, color=[plots.COLOR[label] for label in y_planted[:12]])
left.set(xlabel="place", ylabel="12 training sequences", title="WCW is early for +1 (blue), late for −1", yticks=[])
ax.semilogx(windows, placed, "o-", color=plots.GREEN, label="with places")
ax.axhline(placeless, color=plots.GRAY, ls="--", label="spectrum")
ax.set(xlabel="window h", ylabel="test accuracy (%)", title="150 synthetic test sequences", xticks=windows, xticklabels=windows, ylim=(30, 103))
ax.minorticks_off()
ax.legend(loc="lower center", ncols=2);
assert placed[2] > 95 and max(placed[0], placed[-1]) < placed[2] - 5 and abs(placeless - 50) < 7  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A shortcut in the real table
#
# Does position matter in the real peptides? Try single letters at exact places ($\ell = 1$, $h = 1$), beside a rule that reads only the first letter. Then probe each model: how many of the test positives does it recognize, and how many once we overwrite their first letter with `M`?

# %% tags=["hide-input"]
# Fit letters at exact places, and probe four models
exact_places = KernelSVM(kernels.Positional(1, window=1, normalize=True), C=1, progress=False).fit(train, y)
models = {
    "letters at exact places": exact_places.predict,
    "−1 if it starts with M": lambda sequences: np.array([-1 if s[0] == "M" else 1 for s in sequences]),
    "composition, RBF": lambda sequences: curved.predict(features.composition(sequences)),
    "3-spectrum": svm.predict,
}
forged = ["M" + s[1:] for s, label in zip(test, y_test, strict=True) if label == 1]
probes = {}
for name, predict in models.items():
    hits = predict(test) == y_test
    probes[name] = hits.mean(), hits[y_test == 1].mean(), np.mean(predict(forged) == 1)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print what the probes found
starts_with_m = np.array([s[0] == "M" for s in test])
shares = starts_with_m[y_test == -1].mean(), starts_with_m[y_test == 1].mean()
print("{:.0%} of the test negatives start with M, and {:.0%} of the positives\n".format(*shares))
table = pd.DataFrame(probes, ["test accuracy", "positives found", "with M first"]).T
print(table.to_string(float_format="{:.0%}".format, col_space=16))
print("\nletters at exact places − 3-spectrum:", paired(exact_places.predict(test) == y_test, right["3-spectrum"]))
assert np.allclose(table, [[0.89, 0.94, 0.16], [0.78, 0.98, 0], [0.88, 0.91, 0.81], [0.87, 0.89, 0.87]], atol=0.015)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# Letters at exact places score 89%, as well as any model so far, and the first letter alone gives 78%. But the reason is a poor one. A living cell starts the chains that it builds with `M`, and many of the negatives are whole chains. Antimicrobial peptides are usually cut out of a longer chain, and so lose that `M`.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The model has learned **how the table was collected**.

# %% [markdown]
# Change that one letter, and the share of the positives that it finds falls from 94% to 16%. Composition uses the shortcut too, as `M`'s weight in section 2 hinted, while the spectrum is hardly affected. Their test accuracies gave no sign of this difference, and no held-out split could, because the test rows were collected in the same way. It takes a look inside the model, and some knowledge of the subject.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Trees
#
# Sentences, programs and formulas have parts inside parts. Each is a **tree**: a **node** that holds a symbol, with an ordered list of smaller trees as its **children**. A node without children is a **leaf**. We write a tree as a tuple, symbol first, so $\sin(x - y)$ is `("sin", ("-", "x", "y"))`.

# %% [markdown]
# Counting symbols is the composition of a tree, and fails in the same way: $(x - x) \cdot y$ and $(x - y) \cdot x$ have the same symbols, though one is always zero.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The counterpart of a word is a **subtree**: a node together with *everything* below it. Let $\phi_u(S)$ count the copies of the subtree $u$ in the tree $S$. As before, the inner product counts equal pairs. With $p$ and $q$ now running over the nodes of two trees $S$ and $T$, the **subtree kernel** is
#
# $$k(S, T) = \sum_u \phi_u(S)\,\phi_u(T) = \sum_{p,\,q} \Delta(p, q),$$
#
# where $\Delta(p, q)$ is 1 if the subtrees at $p$ and $q$ are equal, and 0 otherwise.

# %%
S = ("*", ("-", "x", "y"), ("sin", "x"))
T = ("+", ("sin", ("-", "x", "y")), "y")
subtree = kernels.Subtree()

# %% tags=["hide-input"]
# Define how a tree is taken apart and drawn
def symbol_and_children(tree):
    return (tree[0], tree[1:]) if isinstance(tree, tuple) else (tree, ())


def draw_tree(tree, shared, ax, x=0.0, depth=0):
    symbol, children = symbol_and_children(tree)
    for n, child in enumerate(children):
        below = x + (n - (len(children) - 1) / 2) * (1 if depth else 2)
        ax.plot([x, below], [-depth, -depth - 1], color=plots.GRAY, zorder=0)
        draw_tree(child, shared, ax, below, depth + 1)
    ax.scatter(x, -depth, 750, "#A6E3D0" if tree in shared else "white", edgecolors=plots.GRAY)
    ax.text(x, -depth, symbol.replace("-", "−").replace("*", "×"), ha="center", va="center", size=13)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the two trees, and color the subtrees that they share
for ax, tree, title in zip(plots.panels(2, 3.8, 2.9), (S, T), ("S = (x − y) × sin x", "T = sin(x − y) + y"), strict=True):
    draw_tree(tree, subtree.counts(S) & subtree.counts(T), ax)
    ax.set(title=title, xlim=(-2, 2), ylim=(-3.4, 0.4))
    ax.set_axis_off()
ax.figure.supxlabel(f"A green node's subtree occurs in both trees: k(S, T) = {subtree([S], [T])[0, 0]:.0f}", size=11);

# %% [markdown] slideshow={"slide_type": "-"}
# The leaf $x$ makes $2 \times 1$ pairs, the leaf $y$ makes $1 \times 2$, and $x - y$ makes one, for a total of 5.

# %% [markdown]
# The two sines do not match, because what lies below them differs.
#
# Two subtrees are equal when their top symbols agree, they have equally many children, and those children are equal in order. That defines $\Delta$ by recursion, and gives a check on the library, which counts subtrees in a dictionary. In the code, `symbol_and_children` splits a tree into those two parts, and `nodes` lists the subtree at every node.

# %%
def delta(p, q):
    (a, below_a), (b, below_b) = symbol_and_children(p), symbol_and_children(q)
    return a == b and len(below_a) == len(below_b) and all(map(delta, below_a, below_b))


nodes = kernels.trees.subtrees
by_recursion = sum(delta(p, q) for p in nodes(S) for q in nodes(T))
print("by recursion, k(S, T) =", by_recursion)
assert by_recursion == subtree([S], [T])[0, 0] == 5  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A kernel sees only what it counts
#
# Can an SVM learn to spot a term that cancels? We make **synthetic** formulas in $x$, $y$ and $z$, each with one subtraction inside it. In the positives its two sides are the same, as in $x - x$. In the negatives they differ.
#
# We run this twice: with single letters on each side, and with random formulas there, as in $\sin(x + z) - \sin(x + z)$.

# %% [markdown]
# Each time we make 600 formulas, drop any copies, train on 300 and test on the rest.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict.** Will the subtree kernel spot the cancellation with single letters, with larger sides, or with both?
#
# <details><summary>Answer</summary>
#
# Only with single letters. There are three ways to cancel then, and each is a feature that it can learn. With larger sides, most subtractions are subtrees that it has never seen, and no feature says "my two children are equal".
#
# </details>

# %% tags=["hide-input"]
# Make the synthetic formulas
def formula(depth, random):
    if depth == 0:
        return "xyz"[random.randint(3)]
    symbol, children = [("+", 2), ("*", 2), ("sin", 1)][random.randint(3)]
    return symbol, *(formula(depth - 1, random) for _ in range(children))


def example(label, depth, random):
    first = second = formula(depth, random)
    while label == -1 and second == first:
        second = formula(depth, random)
    return "+", formula(2, random), ("*", ("-", first, second), formula(2, random))

# %% [markdown]
# As a baseline we count only the symbols. A new counting kernel needs only a method that lists an object's parts.

# %%
class Symbols(kernels.Subtree):
    """The baseline counts only each node's symbol."""

    def parts(self, tree):
        return [symbol_and_children(node)[0] for node in nodes(tree)]

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Test both kernels on both kinds of formula
random, labels, table = np.random.RandomState(0), np.resize([1, -1], 600), {}
for name, depth in ("single letters", 0), ("larger sides", 2):
    trees = [example(label, depth, random) for label in labels]
    distinct = [row for row, tree in enumerate(trees) if trees.index(tree) == row]
    problem = [trees[row] for row in distinct], labels[distinct], 300
    table[name] = {"symbols only": held_out_accuracy(Symbols(), *problem), "subtrees": held_out_accuracy(subtree, *problem)}
print("test accuracy (%), where guessing gets 50", pd.DataFrame(table).round().astype(int), sep="\n\n")
assert np.allclose(pd.DataFrame(table), [[49, 49], [100, 60]], atol=3)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# With single letters, subtrees solve a problem on which the symbols alone can only guess. With larger sides they reach only 60%. A kernel generalizes only through parts that new examples share with old ones.

# %% [markdown]
# The class `Symbols` shows the general recipe. Say what the parts of an object are, and the inner product of their counts is a valid kernel. The model card is the spectrum SVM's, with other parts. The hard question is the one that no solver answers for you: which parts carry the meaning?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - To get a kernel on any kind of object, count its parts: letters, words, words at places, or subtrees. The inner product of the counts is the number of pairs of equal parts, and only the parts that occur cost anything.
# - Small parts are shared by chance, and large ones hardly at all. Choose the size by cross-validation, and normalize if the objects differ in size.
# - A score splits exactly by training example, and by part.
# - Weights describe the contrast between your two classes, including the accidents of how they were collected.
# - Remove duplicates before splitting. Near-duplicates still inflate the accuracy, so report the accuracy on strangers too, and a simple baseline.

# %% [markdown]
# ## Problems
#
# **1. By hand.** For $s$ = `GAGAG`, $t$ = `AGAK` and $\ell = 2$, find $k(s, t)$, the similarity, and the distance between the normalized spectra.
#
# <details><summary>Hint</summary>
#
# List each sequence's two-letter words, overlaps included, with their counts. Section 3's similarity also needs $k(s, s)$ and $k(t, t)$. For the distance, multiply out the squared length of the difference of two unit vectors.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({"$k(s, t)$": 4, "The similarity": 4 / np.sqrt(24), "The distance": np.sqrt(2 - 2 * 4 / np.sqrt(24))})

# %% [markdown]
# <details><summary>Solution</summary>
#
# $s$ has `GA` twice and `AG` twice. $t$ has `AG`, `GA` and `AK` once each. So $k(s, t) = 2 + 2 = 4$, $k(s, s) = 8$ and $k(t, t) = 3$. The similarity is $4/\sqrt{24} \approx 0.816$. Both normalized spectra have length 1, so their distance is $\sqrt{2 - 2 \times 4/\sqrt{24}} \approx 0.606$.
#
# </details>

# %% [markdown]
# **2. What the spectrum cannot see.** Find two different sequences with the same spectrum for $\ell = 2$. What happens if they have opposite labels?
#
# <details><summary>Hint</summary>
#
# Try a sequence in which one letter occurs three times, and look for pieces that can change places without changing any pair of neighbors. For the labels, recall that the SVM sees a sequence only through $\phi$.
#
# </details>
#
# <details><summary>Solution</summary>
#
# `AGAKA` and `AKAGA` both have `AG`, `GA`, `AK` and `KA` once. They are the same point in feature space, so they get the same score, and one is misclassified at any $C$. Words of three letters tell them apart: only the first has `GAK`.
#
# </details>

# %% [markdown]
# **3. A window with sharp edges.** Suppose that equal letters count 1 if their places differ by at most 1, and 0 otherwise. Show that this is not a kernel. Use `KAK` and `AKA`.
#
# <details><summary>Hint</summary>
#
# Count the matches to get $k(s, s)$, $k(t, t)$ and $k(s, t)$. If there were features behind these numbers, what would the squared distance between $\phi(s)$ and $\phi(t)$ be?
#
# </details>
#
# <details><summary>Solution</summary>
#
# Each sequence matches itself at its 3 places, and no neighboring letters are equal, so $k(s, s) = k(t, t) = 3$. Between the two, all 4 pairs of neighboring places match, so $k(s, t) = 4$. Their squared distance in feature space would be $3 + 3 - 2 \times 4 = -2$, which is impossible. Our window with $h = 2$ gives $6 + 6 - 2 \times 4 = 4$.
#
# </details>

# %% [markdown]
# **4. Shares add up to 1.** A linear model works on the composition, unstandardized. Add the same number $c$ to all 20 weights, and subtract it from $b$. What happens to the scores? What does that tell you about the sum of the SVM's weights, and about how to read one?
#
# <details><summary>Hint</summary>
#
# Write out the new score, and use $\sum_u\phi_u(s) = 1$. Then view the SVM's objective as a function of $c$ alone: if the weights were optimal, its minimum is at $c = 0$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({"The sum of the SVM's 20 weights": 0})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The score changes by $c\sum_u\phi_u(s) - c = 0$. So the losses do not depend on $c$, and only the penalty does: $\tfrac12\sum_u (w_u + c)^2$. At the optimum no shift can help, so the slope at $c = 0$ is zero, which gives $\sum_u w_u = 0$.
#
# A positive weight therefore means only "better than the average letter". Differences are what count: replacing one letter $u$ by $v$ changes the score by $(w_v - w_u)/|s|$.
#
# </details>

# %% [markdown]
# **5. One leaf.** A tree has four levels, of 1, 2, 4 and 8 nodes, and each node but the 8 leaves has two children. All 15 symbols differ. Change one leaf to a new symbol. What is the similarity of the old tree and the new one under the normalized subtree kernel? What is it for a chain of 15 nodes, each the only child of the one before?
#
# <details><summary>Hint</summary>
#
# In section 7, a subtree is a node with *everything* below it, so there is one for each node. Draw the tree, and mark the nodes whose subtrees contain the changed leaf.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"Similarity for the tree of four levels": 11 / 15, "Similarity for the chain": 0})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Each tree has 15 different subtrees, so its kernel with itself is 15. The change spoils every subtree that contains the leaf: the leaf itself and its 3 ancestors. That leaves 11, for a similarity of $11/15$. In the chain every subtree contains the leaf, so the similarity is 0, although 14 of 15 symbols agree. That is why kernels for sentences often count fragments that may stop short of the leaves.
#
# </details>

# %% [markdown]
# **6. From accuracy to the laboratory.** Suppose that a model recognizes 80% of the antimicrobial peptides and 80% of the inactive ones. You screen 10,000 candidates, of which 1% are active. What share of those that it picks will work?
#
# <details><summary>Hint</summary>
#
# Split the 10,000 candidates into active and inactive, and count how many of each the model picks. The share that you want is lecture 08's precision.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 6. Run it unopened: its code holds the answers
answer_box({"The share of its picks that work": 80 / 2060})

# %% [markdown]
# <details><summary>Solution</summary>
#
# It picks 80 of the 100 active ones, and 20% of the other 9,900, which is 1,980. So $80/2060 \approx 3.88\%$ of its picks work. That is four times better than picking blindly, and far from 80%. Our table is about half positive because its makers chose so. In a real screen, rank by score and test from the top.
#
# </details>

# %%
assert kernels.Spectrum(2, normalize=True)(["GAGAG"], ["AGAK"])[0, 0].round(3) == 0.816  # guard
assert kernels.Spectrum(2).counts("AGAKA") == kernels.Spectrum(2).counts("AKAGA")  # guard
assert kernels.Positional(1, window=2)(["KAK", "AKA"], ["KAK", "AKA"]).tolist() == [[6, 4], [4, 6]]  # guard
assert abs(LinearSVM(C=100).fit(X[:200], y[:200]).w_.sum()) < 1e-6  # guard

# %% [markdown]
# ## Next
#
# In [assignment 7](assignments/a7_peptides.ipynb) you write these kernels yourself, make one that survives a changed letter, and split the table by family. Then you build a model of your own, which is marked on peptides that you have never seen.
#
# [Lecture 12](12_pairs_sets_and_quantum.ipynb) builds kernels on pairs, on sets and on quantum states.
#
# For your own sequences, `datasets.read_fasta(file)` reads the usual file format, and `kernels.Spectrum(k=6, alphabet="ACGT")` works on DNA. To read further, see Sadaf Gull, Nauman Shamim and Fayyaz Minhas, *AMAP* (2019), which predicts the activities of antimicrobial peptides from their sequences.
