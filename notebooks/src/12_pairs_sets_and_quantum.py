# %% [markdown] slideshow={"slide_type": "slide"}
# # 12 · Pairs, sets and quantum kernels
#
# An SVM asks only one thing of its examples: a kernel. What if an example is two things, or a cloud of things? And what if a quantum computer supplies the kernel?

# %% [markdown]
# **You will learn to** build kernels that ignore the order within a pair or a set, simulate a quantum kernel, tune a kernel without fitting an SVM, and judge when any of this is worth the trouble.
#
# **Before you start,** know the rules for building kernels from [lecture 06](06_kernels.ipynb), the kernel SVM from [lecture 07](07_kernel_svm.ipynb), and held-out testing and paired differences from [lecture 08](08_svms_in_practice.ipynb). You need no biology and no physics, and we review complex numbers.
#
# **Time:** about 1¾ hours, in two sittings: sections 1 to 3 on pairs and sets, and 4 to 7 on quantum kernels. The five problems take about 50 minutes more.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import sem
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from course_lib import (
    KernelSVM,
    LinearSVM,
    answer_box,
    datasets,
    kernels,
    labs,
    plots,
    show_source,
    solvers,
)

plots.use_style()


def report(hits, against):
    """Print each model's test accuracy, and its paired difference from the one named."""
    for name, right in hits.items():
        delta = 100 * np.subtract(right, hits[against], dtype=float)
        difference = "" if name == against else f"{delta.mean():+6.1f} ± {sem(delta):.1f} points against {against}"
        print(f"{name:22}{right.mean():6.1%}  {difference}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Pairs
#
# A protein is a folded chain of small units called **residues**. Proteins do much of their work by sticking to one another, and a drug designer wants to know where.
#
# So take one residue from each of two proteins, and ask: do these two touch? The label belongs to the *pair*, and it is the same whichever residue you name first.

# %% [markdown]
# The program PAIRpred answers this question with an SVM and kernels between pairs.

# %% [markdown] slideshow={"slide_type": "slide"}
# Handwritten digits will stand in for the residues. An example is two images, and its label is $+1$ if they show the same digit.

# %% [markdown] slideshow={"slide_type": "-"}
# We split the *images* first, and only then make pairs, so that no test pair contains an image seen in training.

# %% [markdown]
# There are 800 training pairs from 150 images, and 2,000 test pairs from the rest. Half the pairs match, so guessing scores 50%. In the code, `pairs` holds the training pairs and `y` their labels.

# %% tags=["hide-input"]
# Split the images, and make the pairs
images, digit = datasets.digits()
images = images / 16
assert len(np.unique(images, axis=0)) == len(images)  # there are no duplicates to remove  # guard
seen, unseen = train_test_split(np.arange(len(images)), train_size=150, stratify=digit, random_state=0)


def make_pairs(rows, N):
    """N different pairs of these images, of shape (N, 2, 64), and their labels: +1, −1, +1, ..."""
    random = np.random.RandomState(0)
    first, second = np.triu_indices(len(rows), 1)  # each possible pair, once
    same = digit[rows][first] == digit[rows][second]
    chosen = np.column_stack([random.choice(np.flatnonzero(kind), N // 2, replace=False) for kind in (same, ~same)]).ravel()
    return np.stack([images[rows[first[chosen]]], images[rows[second[chosen]]]], axis=1), np.where(same[chosen], 1, -1)


pairs, y = make_pairs(seen, 1600)
(pairs, pairs_leaky), (y, y_leaky) = np.split(pairs, 2), np.split(y, 2)  # train on 800, and keep 800 for later
pairs_test, y_test = make_pairs(unseen, 2000)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw four training pairs
for ax, pair, label in zip(plots.panels(4, 2.0, 1.4), pairs, y, strict=False):
    ax.imshow(np.hstack([pair[0].reshape(8, 8), pair[1].reshape(8, 8)]), "gray_r")
    ax.set(title="same: y = +1" if label > 0 else "different: y = −1", xticks=[], yticks=[])
    ax.spines[:].set_visible(True)

# %% [markdown] slideshow={"slide_type": "slide"}
# The obvious move is to join the two images into one vector of 128 pixels.
#
# **Predict.** How well can a *linear* SVM do on the joined vectors?
#
# <details><summary>Answer</summary>
#
# Hardly better than guessing. Its score is a term for the first image plus a term for the second. But neither image alone says anything about a match. To accept (3, 3) and (8, 8) while rejecting (3, 8) and (8, 3) is XOR, from [lecture 05](05_feature_transforms.ipynb).
#
# </details>

# %% tags=["hide-input"]
# Test two SVMs on the joined vectors, and a threshold on the distance
def joined(pairs):
    return pairs.reshape(len(pairs), -1)


def distance(pairs):
    return np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1)


k = kernels.RBF(gamma=0.1)  # about 1 over a typical squared distance between two images
joined_svm = KernelSVM(k, C=10).fit(joined(pairs), y)
gaps = distance(pairs)
close = max(gaps, key=lambda cut: np.mean((gaps <= cut) == (y > 0)))  # the threshold that does best in training
first_tries = {
    "joined, linear": LinearSVM(C=10).fit(joined(pairs), y).predict(joined(pairs_test)) == y_test,
    "joined, RBF": joined_svm.predict(joined(pairs_test)) == y_test,
    "distance threshold": (distance(pairs_test) <= close) == (y_test > 0),
}
report(first_tries, against="joined, RBF")
assert np.allclose(np.mean([*first_tries.values()], axis=1), [0.511, 0.842, 0.797], atol=0.0075)  # guard
fickle = np.mean(joined_svm.predict(joined(pairs_test)) != joined_svm.predict(joined(pairs_test[:, ::-1])))
print(f"swapping the two images changes {fickle:.0%} of the RBF model's answers")
assert abs(fickle - 0.17) < 0.005  # guard

# %% [markdown]
# Each line gives a test accuracy, and its paired difference from the model named. Test pairs share images, so they are not quite independent, and the standard errors of this section are on the small side.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Kernels that ignore the order
#
# On the joined vectors, the RBF kernel reaches 84%, against 80% for simply calling two images the same when they are close.
#
# But swap the two images, and 17% of its answers change. We know that the order is irrelevant, so let us tell the kernel.

# %% [markdown] slideshow={"slide_type": "slide"}
# Let $k$ be a kernel on single images, with feature map $\phi$. Call two pairs $A = (\mathbf{a}_1, \mathbf{a}_2)$ and $B = (\mathbf{b}_1, \mathbf{b}_2)$, and write $k_{12}$ for $k(\mathbf{a}_1, \mathbf{b}_2)$, and so on. Squared distances add when vectors are joined, so the RBF kernel on joined vectors is the product $k_{11}k_{22}$: first resembles first, *and* second resembles second.

# %% [markdown] slideshow={"slide_type": "fragment"}
# That overlooks the other way to match them. Add it, and we have the **tensor** kernel:
#
# $$k_\text{tensor}(A, B) = k_{11}k_{22} + k_{12}k_{21}.$$
#
# Swapping $\mathbf{a}_1$ and $\mathbf{a}_2$ only swaps the two terms. So no score can depend on the order, whatever the training data.

# %% [markdown] slideshow={"slide_type": "slide"}
# Is it a kernel? Write $\phi_1 = \phi(\mathbf{a}_1)$ and $\phi_2 = \phi(\mathbf{a}_2)$, and let $\phi_1 \otimes \phi_2$, their **tensor product**, list every entry of one times every entry of the other. The first row gives the tensor kernel's features, and the others are two more ways to forget the order.
#
# | Form | Features of $A$ | Kernel |
# |---|---|---|
# | Tensor | $(\phi_1 \otimes \phi_2 + \phi_2 \otimes \phi_1)/\sqrt2$ | $k_{11}k_{22} + k_{12}k_{21}$ |
# | Metric | $(\phi_1 - \phi_2) \otimes (\phi_1 - \phi_2)$ | $(k_{11} - k_{12} - k_{21} + k_{22})^2$ |
# | Sum | $\phi_1 + \phi_2$ | $k_{11} + k_{12} + k_{21} + k_{22}$ |

# %% [markdown]
# By lecture 06's product rule, the inner product of $\phi_1 \otimes \phi_2$ with its counterpart for $B$ is $k_{11}k_{22}$. So in the first row, the inner product of the features of $A$ with those of $B$ multiplies out to $\tfrac12(k_{11}k_{22} + k_{12}k_{21} + k_{21}k_{12} + k_{22}k_{11})$, which is the tensor kernel. The other rows multiply out likewise.
#
# The squared distance $\lVert\phi_1 - \phi_2\rVert^2$ adds up the squared differences between two images. The **metric** form lets the SVM weigh each of those squares, and each product of two differences, so it learns its own measure of distance. With the linear kernel, $\phi$ is just the pixels, and we can check all three rows.

# %%
pair_features = {
    "tensor": lambda phi1, phi2: (np.kron(phi1, phi2) + np.kron(phi2, phi1)) / np.sqrt(2),  # np.kron is ⊗
    "metric": lambda phi1, phi2: np.kron(phi1 - phi2, phi1 - phi2),
    "sum": lambda phi1, phi2: phi1 + phi2,
}
for form, features_of in pair_features.items():
    Phi = np.array([features_of(*pair) for pair in pairs[:20]])
    print(f"{form:6} features give the kernel:", np.allclose(Phi @ Phi.T, kernels.Pairwise(kernels.Linear(), form)(pairs[:20], pairs[:20])))
    assert np.allclose(Phi @ Phi.T, kernels.Pairwise(kernels.Linear(), form)(pairs[:20], pairs[:20]))  # guard

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** Now put the RBF kernel inside each form. One of the three still cannot learn "same digit". Which?
#
# <details><summary>Answer</summary>
#
# The sum. Its score is $\mathbf{w}\cdot\phi_1 + \mathbf{w}\cdot\phi_2 + b$, again one term for each image. However rich $\phi$ is, it can learn only that some objects are "sticky" with every partner.
#
# </details>

# %%
svms = {form: KernelSVM(kernels.Pairwise(kernels.RBF(gamma=0.1), form), C=10).fit(list(pairs), y)
        for form in ("tensor", "metric", "sum")}

# %% tags=["hide-input"]
# Test the three forms against the joined vectors
by_form = {form: svm.predict(list(pairs_test)) == y_test for form, svm in svms.items()}
accuracies = {form: right.mean() for form, right in by_form.items()}
report({"joined, RBF": first_tries["joined, RBF"], **by_form}, against="joined, RBF");
assert np.allclose([*accuracies.values()], [0.864, 0.883, 0.498], atol=0.0075)  # guard
assert all(np.allclose(svm.decision_function(list(pairs_test[:50])), svm.decision_function(list(pairs_test[:50, ::-1]))) for svm in svms.values())  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# Each picture scores every pair among 40 unseen images, four of each digit.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw each form's score for every pair of 40 images
sample = np.concatenate([unseen[digit[unseen] == each][:4] for each in range(10)])
all_pairs = [(a1, a2) for a1 in images[sample] for a2 in images[sample]]
for (form, svm), ax in zip(svms.items(), plots.panels(3, 3.0, 3.0), strict=True):
    scores = svm.decision_function(all_pairs).reshape(40, 40)
    shown = ax.imshow(scores, plots.SIGNED, vmin=-2, vmax=2, extent=(-0.5, 9.5, 9.5, -0.5), interpolation="nearest")
    ax.set(title=f"{form}: {accuracies[form]:.0%} right", xlabel="second digit", xticks=range(10), yticks=range(10))
ax.figure.axes[0].set(ylabel="first digit")
ax.figure.colorbar(shown).set_ticks([-2, 0, 2], labels=["different", "score 0", "same"])

# %% [markdown]
# Green means "same", so a perfect model would have green blocks on the diagonal and nowhere else. The sum can only raise or lower whole rows and columns. On the test pairs, the tensor and metric forms reach 86% and 88%. Both gains over the 84% of the joined vectors are modest, but more than two standard errors, and their answers never depend on the order.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Split the objects, then pair them
#
# Why did we split the images first? Had we made the pairs first and split those, the test set would hold *new pairs* of the *training images*. We kept back 800 such pairs, so we can see what the tensor model would have scored.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Test on new pairs of the training images
leaky = svms["tensor"].score(list(pairs_leaky), y_leaky)
print(f"new pairs of training images: {leaky:.1%}\npairs of unseen images:       {accuracies['tensor']:.1%}")
assert abs(leaky - 0.942) < 0.0075  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# That split would have reported 94%, where the truth for new images is 86%. The model has met each of those images in about ten other pairs. If you want to predict for new proteins, hold out whole proteins.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The distance between two sets
#
# To study a tumor, a laboratory scans a thin slice of it into a **whole-slide image** of billions of pixels. That is too large to handle at once, so it is cut into thousands of patches, and each patch is described by a vector.
#
# The label, such as whether a certain gene is mutated, belongs to the whole slide. One example is now a **set** of vectors, of any size and in no order.

# %% [markdown] slideshow={"slide_type": "slide"}
# We could average the vectors. But a round cloud and a ring can have the same mean, and so can a uniform tissue and a mixture of two very different ones.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The cure is to apply $\phi$ *before* averaging. The **mean embedding** of a set $P$ with $|P|$ points is
#
# $$\boldsymbol\mu_P = \frac1{|P|}\sum_{\mathbf{p}\in P}\phi(\mathbf{p}).$$

# %% [markdown]
# With $\phi(x) = (x, x^2)$, for example, it records the spread as well as the center: $\{-2, 0, 2\}$ becomes $(0, \tfrac83)$, and $\{-1, 1\}$ becomes $(0, 1)$, which is $\tfrac53$ away. The RBF kernel's features include every power of $x$, and two sets have the same RBF embedding only if they hold the same points in the same proportions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Maximum mean discrepancy
#
# The distance between the embeddings of two sets $P$ and $Q$ is their **maximum mean discrepancy**, or MMD. We never need $\phi$ to find it. Multiplying out the sums, as for the class means of lecture 06, shows that $\boldsymbol\mu_P\cdot\boldsymbol\mu_Q$ is the mean of $k(\mathbf{p}, \mathbf{q})$ over every $\mathbf{p}$ in $P$ and $\mathbf{q}$ in $Q$. Call that mean $\bar k(P, Q)$. Then
#
# $$\begin{aligned} \mathrm{MMD}^2 &= \lVert\boldsymbol\mu_P - \boldsymbol\mu_Q\rVert^2 \\ &= \bar k(P, P) - 2\,\bar k(P, Q) + \bar k(Q, Q). \end{aligned}$$
#
# It is large when points resemble their own set more than the other.

# %% [markdown] slideshow={"slide_type": "slide"}
# The name comes from a second reading. Take any score $\mathbf{w}\cdot\phi(\mathbf{x})$ with $\lVert\mathbf{w}\rVert = 1$. Its mean over $P$ minus its mean over $Q$ is $\mathbf{w}\cdot(\boldsymbol\mu_P - \boldsymbol\mu_Q)$. By Cauchy–Schwarz, the *maximum* of this *discrepancy* between *means* is the MMD, reached when $\mathbf{w}$ points along $\boldsymbol\mu_P - \boldsymbol\mu_Q$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# That best score is called the **witness**. It is proportional to the mean similarity of $\mathbf{x}$ to $P$ minus its mean similarity to $Q$, so it shows *where* the sets differ.

# %%
def mmd(P, Q, k):
    return np.sqrt(k(P, P).mean() - 2 * k(P, Q).mean() + k(Q, Q).mean())

# %% tags=["hide-input"]
# Check it against explicit features, on the sets {−2, 0, 2} and {−1, 1}
def phi(x):  # the features of (1 + ab)², for a column of numbers
    return np.hstack([np.ones_like(x), np.sqrt(2) * x, x**2])


P, Q = np.array([[-2.0], [0], [2]]), np.array([[-1.0], [1]])  # the two sets above, 5/3 apart
explicit, quadratic = np.linalg.norm(phi(P).mean(axis=0) - phi(Q).mean(axis=0)), kernels.Polynomial(2)
print(f"from the kernel: {mmd(P, Q, quadratic):.4f}   from explicit means: {explicit:.4f}")
assert np.allclose([mmd(P, Q, quadratic), kernels.mmd(P, Q, quadratic)], explicit)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Could the difference be chance?
#
# Two samples never match exactly, even from one distribution, so a positive MMD proves little.
#
# To see what chance alone gives, the lab pools its two synthetic clouds and deals them out again at random, 200 times. If hardly any of these **shuffles** reaches the MMD between $P$ and $Q$, chance is a poor explanation.

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** $P$ is drawn from a round cloud, and $Q$ from a ring with the same center and the same variance in every direction. Which kernels can tell them apart: linear, quadratic or RBF?
#
# <details><summary>Answer</summary>
#
# Only the RBF. The linear kernel's embedding is the plain mean. The quadratic kernel, $(1 + \mathbf{a}\cdot\mathbf{b})^2$, adds the means of $x_1^2$, $x_2^2$ and $x_1x_2$, and the two distributions agree on those too.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.two_clouds()

# %% [markdown]
# The shading is the witness: deep blue where $P$ is denser, deep orange where $Q$ is, and pale where there is little to choose. Things to try:
#
# 1. The lab opens on the ring. Its MMD is 0.266, and only 1 shuffle in 200 reaches that. Choose the linear and quadratic kernels, and 82 and 151 do: to them, the ring is just another round cloud.
# 2. Go back to the RBF and lower γ to 0.1. The kernel is too wide to see the hole. At 1,000 the evidence fades again, because each point resembles little but itself.
# 3. Make $Q$ *same as P*, which is a fresh sample of the round cloud. The linear kernel notices a shift of 1, but not a spread of 1.5. The quadratic notices both.

# %% tags=["hide-input"]
# Print the lab's counts, for readers without a live lab
probe = labs.two_clouds()
assert probe.readout["MMD"] == "0.266"  # guard


def shuffles_that_reach(**settings):
    for name, value in settings.items():
        probe.controls[name].value = value
    return int(probe.readout["shuffles that reach it"].split()[0])


counts = {name: shuffles_that_reach(kernel=name) for name in ("RBF", "linear", "quadratic")}
print("shuffles that reach the ring's MMD:", counts)
assert list(counts.values()) == [1, 82, 151]  # guard
assert min(shuffles_that_reach(kernel="RBF", gamma=gamma) for gamma in (0.1, 1000)) > 10  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. A kernel between sets
#
# Each set is now a point $\boldsymbol\mu_P$ in feature space, and we know the distances between those points. So put an RBF kernel on them, with a scale $\gamma_\text{set}$ of its own:
#
# $$k_\text{set}(P, Q) = \exp\bigl(-\gamma_\text{set}\,\mathrm{MMD}(P, Q)^2\bigr).$$
#
# This is a valid kernel by lecture 06's preprocessing rule, with $P \mapsto \boldsymbol\mu_P$ as the map. There are two levels: $k$ compares points, and $k_\text{set}$ compares sets.

# %% [markdown]
# In the library it is `kernels.MMD(k, gamma)`.

# %% [markdown] slideshow={"slide_type": "slide"}
# Digits now stand in for slides of tissue, and the task is to tell 3 from 8. Each image becomes a cloud of ink.

# %% [markdown]
# A cloud holds the positions of the image's pixels that are at least half dark.

# %% tags=["hide-input"]
# Turn each image into a cloud of points
both, y_both = datasets.digits(3, 8)
ink, first = np.unique(both >= 8, axis=0, return_index=True)  # images can become duplicates, so drop those
clouds, y_ink = [np.argwhere(each.reshape(8, 8)) for each in ink], y_both[first]
train, test = train_test_split(np.arange(len(y_ink)), test_size=0.5, stratify=y_ink, random_state=0)
print(f"{len(train)} training and {len(test)} test clouds, of {min(map(len, clouds))} to {max(map(len, clouds))} points")

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw six clouds
for ax, row in zip(plots.panels(6, 1.4, 2.1), [*train[y_ink[train] < 0][:3], *train[y_ink[train] > 0][:3]], strict=True):
    down, across = clouds[row].T
    ax.scatter(across, down, color=plots.COLOR[y_ink[row]], marker=plots.MARKER[y_ink[row]])
    ax.plot(across.mean(), down.mean(), "+", color=plots.INK, ms=12, mew=2, label="plain mean")
    ax.set(title=f"{'an 8' if y_ink[row] > 0 else 'a 3'}\n{len(down)} points", xlim=(0, 7), ylim=(7.7, -0.7), aspect="equal")
    ax.axis("off")
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "slide"}
# The MMD has two simple rivals: the distance between the plain means, and the distance between the images as 64 black-or-white pixels.

# %% [markdown]
# Each of the three is squared and goes into the same exponential, with $\gamma_\text{set}$ equal to 1 over its median on the training set. That rule of thumb spares us a search. The point kernel has $\gamma = 0.5$, so it reaches about one pixel.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Test an SVM on each of the three distances
means = [cloud.mean(axis=0) for cloud in clouds]
squared = {
    "plain means": cdist(means, means, "sqeuclidean"),
    "MMD": -np.log(kernels.MMD(kernels.RBF(0.5), gamma=1)(clouds, clouds)),  # the log undoes the exponential
    "pixels": cdist(ink, ink, "sqeuclidean"),
}
assert np.isclose(squared["MMD"][0, 1], mmd(clouds[0], clouds[1], kernels.RBF(0.5)) ** 2)  # guard
by_distance = {}
for name, table in squared.items():
    K_set = np.exp(-table[:, train] / np.median(table[train][:, train]))
    by_distance[name] = KernelSVM("precomputed", C=10).fit(K_set[train], y_ink[train]).predict(K_set[test]) == y_ink[test]
report(by_distance, against="MMD");
assert np.allclose(np.mean([*by_distance.values()], axis=1), [0.775, 0.983, 0.972], atol=0.0075)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The MMD lifts the accuracy from 78% to 98%. But the plain pixels do about as well, with only two more mistakes, which could be luck.

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is no surprise, because an image is already a count of ink on a grid, and the embedding is a blurred copy of it (problem 2). The MMD is most useful when no grid is possible.
#
# Keller, Dawood and Minhas describe each patch of a slide by 1,024 numbers, and a grid with just two cells along each axis would have $2^{1024}$ cells.

# %% [markdown]
# The MMD costs $|P|\,|Q|$ point kernels for every entry of the Gram matrix. For large sets, [lecture 09](09_large_data.ipynb)'s random features give a short, explicit $\phi$ that imitates the RBF's, and you can average that once for each set.
#
# This is a good place to end the first sitting.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. A kernel from one qubit
#
# So far we have chosen features whose inner products are cheap to calculate. A quantum computer offers another way: prepare two feature vectors physically, and *measure* how much they overlap. We will simulate a small one exactly, in NumPy.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Complex numbers
#
# A **complex number** $u + \mathrm{i}v$, where $\mathrm{i}^2 = -1$, is an arrow from the origin to the point $(u, v)$. Its length is written $|u + \mathrm{i}v|$. The arrow of length 1 at the angle $t$ is
#
# $$e^{\mathrm{i}t} = \cos t + \mathrm{i}\sin t.$$
#
# Angles add when we multiply: $e^{\mathrm{i}t}e^{\mathrm{i}t'} = e^{\mathrm{i}(t + t')}$. So multiplying by $e^{\mathrm{i}t}$ turns an arrow through $t$.

# %% [markdown] slideshow={"slide_type": "slide"}
# The **conjugate**, marked with a star, mirrors an arrow in the horizontal axis: $(u + \mathrm{i}v)^* = u - \mathrm{i}v$, and so $(e^{\mathrm{i}t})^* = e^{-\mathrm{i}t}$. We will use two consequences:
#
# $$\begin{gathered} (u + \mathrm{i}v)^*(u + \mathrm{i}v) = u^2 + v^2 = |u + \mathrm{i}v|^2, \\ e^{\mathrm{i}t} + e^{-\mathrm{i}t} = 2\cos t. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The inner product of two complex vectors conjugates the first, so that a vector with itself gives its squared length. Physicists write it
#
# $$\langle\psi|\chi\rangle = \sum_j \psi_j^*\,\chi_j.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Qubits
#
# We need three rules of physics.
#
# 1. The **state** of a **qubit** is a vector $\psi = (\psi_0, \psi_1)$ of two complex **amplitudes**, with $|\psi_0|^2 + |\psi_1|^2 = 1$. It starts as $(1, 0)$.
# 2. A **gate** multiplies the state by a matrix that preserves inner products, as a rotation does, and it can be undone. A **circuit** is a sequence of gates.
# 3. You cannot read the amplitudes. **Measuring** gives 0 with probability $|\psi_0|^2$ and otherwise 1, and uses up the state.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The fidelity kernel
#
# Our circuit stores a number $x$ with two gates. The first is the **Hadamard** gate $H$. The second turns the two amplitudes in opposite directions, at a rate set by a **scale** $s$:
#
# $$\begin{gathered} H = \frac1{\sqrt2}\begin{pmatrix} 1 & 1 \\ 1 & -1 \end{pmatrix}, \\ T(x) = \begin{pmatrix} e^{-\mathrm{i}sx/2} & 0 \\ 0 & e^{\mathrm{i}sx/2} \end{pmatrix}. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# The circuit is their product, $U(x) = T(x)H$. First $H$ takes $(1, 0)$ to $(1, 1)/\sqrt2$, and then $T(x)$ turns each entry:
#
# $$\psi(x) = \tfrac1{\sqrt2}\bigl(e^{-\mathrm{i}sx/2},\ e^{\mathrm{i}sx/2}\bigr).$$
#
# The inner product of two states is a complex number, and a kernel must be real. So we take its squared length, the **fidelity**:
#
# $$k(a, b) = \bigl|\langle\psi(a)|\psi(b)\rangle\bigr|^2.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# To work it out, conjugate $\psi(a)$, which flips the signs of its angles. Then multiply entry by entry, which adds the angles:
#
# $$\begin{aligned} \langle\psi(a)|\psi(b)\rangle &= \tfrac12 e^{\mathrm{i}sa/2}e^{-\mathrm{i}sb/2} + \tfrac12 e^{-\mathrm{i}sa/2}e^{\mathrm{i}sb/2} \\ &= \tfrac12 e^{\mathrm{i}s(a - b)/2} + \tfrac12 e^{-\mathrm{i}s(a - b)/2} \\ &= \cos\bigl(s(a - b)/2\bigr). \end{aligned}$$
#
# So for this circuit, $k(a, b) = \cos^2\bigl(s(a - b)/2\bigr)$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Measuring the kernel
#
# Run the circuit for $b$, and then undo the circuit for $a$. That leaves the state $\chi = U(a)^{-1}\psi(b)$. Its first amplitude is its inner product with $(1, 0)$, and applying $U(a)$ to both vectors preserves that:
#
# $$\chi_0 = \langle(1, 0)|\chi\rangle = \langle\psi(a)|\psi(b)\rangle.$$
#
# By rule 3, the chance of reading 0 is $|\chi_0|^2 = k(a, b)$. Each run is called a **shot**, and the share of shots that read 0 estimates the kernel.

# %% [markdown]
# The next cell multiplies out these gates. Python writes $\mathrm{i}$ as `1j`.

# %%
H = np.array([[1, 1], [1, -1]]) / np.sqrt(2)


def U(x, s=1.0):
    return np.diag(np.exp([-0.5j * s * x, 0.5j * s * x])) @ H


chi = np.linalg.inv(U(0.6)) @ U(2.0) @ [1, 0]
print(f"chance of reading 0: {abs(chi[0]) ** 2:.4f}   cos²: {np.cos((0.6 - 2.0) / 2) ** 2:.4f}")
assert np.isclose(abs(chi[0]) ** 2, np.cos(0.7) ** 2)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw two states, and the kernel with its estimate from 50 shots
bs = np.linspace(-8, 8, 65)
chance_of_0 = np.array([abs((np.linalg.inv(U(0)) @ U(b) @ [1, 0])[0]) ** 2 for b in bs])
assert np.allclose(chance_of_0, np.cos(bs / 2) ** 2) and np.allclose(chance_of_0, kernels.Fidelity(scales=1.0)([[0]], bs[:, None]))  # guard
assert np.allclose(chance_of_0, 0.5 + 0.5 * np.cos(bs))  # guard
left, right = plots.panels(2, 4.3, 3.0)
left.plot(np.cos(t := np.linspace(0, 2 * np.pi, 100)) / np.sqrt(2), np.sin(t) / np.sqrt(2), ":", color=plots.GRAY, lw=1)
for x, color in (0.6, plots.GREEN), (3.6, plots.PURPLE):
    for name, z in zip(["ψ₀", "ψ₁"], U(x) @ [1, 0], strict=True):
        left.quiver(0, 0, z.real, z.imag, color=color, angles="xy", scale_units="xy", scale=1, width=0.012)
        left.text(1.3 * z.real + 0.1, 1.2 * z.imag, f"{name}({x})", ha="center", va="center")
left.set(title="The states for x = 0.6 and x = 3.6", xlabel="real part", ylabel="imaginary part", xlim=(-1, 1.3), ylim=(-1, 1), aspect="equal")
right.plot(bs, chance_of_0, color=plots.GREEN, label="exact")
right.plot(bs, np.random.RandomState(0).binomial(50, chance_of_0.clip(0, 1)) / 50, ".", color=plots.INK, label="50 shots")
right.set(title="The kernel, with s = 1", xlabel="b", ylabel="k(0, b)")
plots.legend(right);

# %% [markdown]
# As $x$ grows, the two arrows on the left turn away from each other. They meet again on the far side, where the state has only changed its sign, which the fidelity ignores.

# %% [markdown] slideshow={"slide_type": "-"}
# Unlike the RBF, this kernel repeats: inputs $2\pi/s$ apart look identical, and the scale matters.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why a fidelity is a valid kernel
#
# For our qubit we can write the features down. Use $\cos^2 t = \tfrac12 + \tfrac12\cos 2t$, and expand the cosine of a difference:
#
# $$k(a, b) = \tfrac12\bigl(1 + \cos sa\,\cos sb + \sin sa\,\sin sb\bigr).$$
#
# So $\phi(x) = (1, \cos sx, \sin sx)/\sqrt2$, which puts the inputs on a circle.

# %% [markdown] slideshow={"slide_type": "slide"}
# For any circuit, write the squared length as the sum times its conjugate. Then collect the factors that belong to $a$, and those that belong to $b$:
#
# $$\begin{aligned} k(a, b) &= \sum_j \psi_j(a)^*\psi_j(b)\,\sum_l \psi_l(a)\,\psi_l(b)^* \\ &= \sum_{j,l} M_{jl}(a)^*\,M_{jl}(b), \end{aligned}$$
#
# where $M_{jl} = \psi_j\psi_l^*$. This is an ordinary inner product, whose features are the real and imaginary parts of all the $M_{jl}$.

# %% [markdown]
# To see that last step, write one term as $(u + \mathrm{i}v)^*(u' + \mathrm{i}v') = (uu' + vv') + \mathrm{i}(uv' - vu')$. The total is a squared length, so it is real, and the imaginary parts must cancel. What remains of each term is $uu' + vv'$, the dot product of $(u, v)$ with $(u', v')$.
#
# So every fidelity is a valid kernel. The quantum computer only supplies the Gram matrix, and the SVM is trained on an ordinary computer, with no change.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. More qubits
#
# Give each of the $d$ inputs $x_1, \dots, x_d$ a qubit. A measurement now returns $d$ bits, and the state has an amplitude for each of the $2^d$ outcomes.
#
# The kernel is still the fidelity, measured as the share of shots that read all zeros. But it can be very hard to simulate: 50 qubits have about $10^{15}$ amplitudes.

# %% [markdown] slideshow={"slide_type": "slide"}
# Take $d = 2$, and name an outcome by two signs $z_1$ and $z_2$, with $+1$ for a bit that reads 0 and $-1$ for a 1. A Hadamard gate on each qubit makes all four amplitudes $\tfrac12$. Then we turn each one, by an amount $t$ with a term for each qubit and a term that involves both:
#
# $$\begin{gathered} \psi_{z_1z_2}(\mathbf{x}) = \tfrac12 e^{-\mathrm{i}t/2}, \\ t = s_1x_1z_1 + s_2x_2z_2 + c\,x_1x_2z_1z_2. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# If the **coupling** $c$ is 0, the state is the tensor product of two one-qubit states, and the kernel is the product of their kernels. Otherwise the state in general does not factor, and the qubits are called **entangled**.

# %% [markdown]
# To see why it factors at $c = 0$, split the exponential: the amplitude is $\tfrac1{\sqrt2}e^{-\mathrm{i}s_1x_1z_1/2}$ times $\tfrac1{\sqrt2}e^{-\mathrm{i}s_2x_2z_2/2}$, and each factor is an amplitude of section 4's qubit. The code builds the four amplitudes for five examples. With more qubits, `kernels.Fidelity` couples each to the next.

# %%
inputs = np.random.RandomState(0).normal(size=(5, 2))
(x1, x2), (s1, s2, c) = inputs.T[:, :, None], (1.5, 0.7, 0.9)
z1, z2 = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
psi = np.exp(-0.5j * (s1 * x1 * z1 + s2 * x2 * z2 + c * x1 * x2 * z1 * z2)) / 2  # a row for each example
K = np.abs(psi.conj() @ psi.T) ** 2

# %% tags=["hide-input"]
# Compare K with the library's, and with the explicit features of section 4
products = np.array([np.kron(state, state.conj()) for state in psi])
Phi = np.hstack([products.real, products.imag])
print("same as the library:", np.allclose(K, kernels.Fidelity((s1, s2), c)(inputs, inputs)), "  same as the features:", np.allclose(K, Phi @ Phi.T))
assert np.allclose(K, kernels.Fidelity((s1, s2), c)(inputs, inputs)) and np.allclose(K, Phi @ Phi.T)  # guard

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Each extra qubit doubles the number of amplitudes. What happens to the kernel value between two random examples?
#
# <details><summary>Answer</summary>
#
# It shrinks exponentially. Without coupling, each qubit contributes a factor $\cos^2$, whose mean over all angles is $\tfrac12$. So with widely spread inputs the mean kernel value is $2^{-d}$. The Gram matrix approaches the identity, and the SVM overfits, as with a huge $\gamma$ in lecture 07.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the mean kernel value against the number of qubits
ax, ds = plots.panels(1, 6.8, 3.0)[0], np.arange(1, 11)
ax.semilogy(ds, 0.5**ds, "--", color=plots.GRAY, label="1 / 2ᵈ")
for s, style, color in (0.5, "s-", plots.PURPLE), (3.0, "o", plots.GREEN):
    points = [np.random.RandomState(d).normal(size=(2, 150, d)) for d in ds]
    typical = np.array([kernels.Fidelity(s, coupling=s / 2)(*two).mean() for two in points])
    ax.semilogy(ds, typical, style, color=color, label=f"s = {s:g}, c = {s / 2:g}")
assert np.allclose(typical * 2.0**ds, 1.25, atol=0.35)  # with s = 3, close to 1 / 2ᵈ  # guard
ax.set(title="Between random Gaussian points", xlabel="qubits d", ylabel="mean kernel value", xticks=ds)
plots.legend(ax);

# %% [markdown]
# The green circuit is coupled, and it still follows $2^{-d}$. Smaller scales slow the fall. A huge feature space is no merit in itself: the RBF's is already infinite. What counts is whether the kernel suits the labels.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Tuning a kernel by alignment
#
# A circuit has a scale for each qubit, and a coupling. With more than a few qubits, that is too many hyperparameters for a grid search, so we want a measure of a kernel that we can raise by gradient ascent.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The ideal Gram matrix would have $+1$ for two examples of one class and $-1$ otherwise. That matrix is $\mathbf{y}\mathbf{y}^\top$, with entries $y_jy_l$. (We count examples by $j$ and $l$, since $\mathrm{i}$ is taken.)

# %% [markdown] slideshow={"slide_type": "slide"}
# Treat $\mathbf{y}\mathbf{y}^\top$ and $K$ as two long vectors of $N^2$ entries, with lengths $N$ and $\lVert K\rVert$. The cosine of the angle between them is the **alignment**:
#
# $$\mathcal{A} = \frac{\sum_{j,l} y_jy_lK_{jl}}{N\,\lVert K\rVert} = \frac{\mathbf{y}^\top K\mathbf{y}}{N\,\lVert K\rVert}.$$
#
# It works for any kernel, and needs no SVM.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Its numerator is $\lVert\sum_j y_j\phi(\mathbf{x}_j)\rVert^2$. If each class has $N/2$ examples, that is $(N/2)^2$ times the squared MMD between the classes.

# %% [markdown]
# So raising the alignment pushes the class means apart, relative to the size of $K$.

# %% tags=["hide-input"]
# Check the numerator against the MMD, on 100 moons
X_moons, y_moons = datasets.moons(100)
start = kernels.Fidelity(scales=1.0, coupling=0.5)  # our circuit before any tuning
gram = start(X_moons, X_moons)
numerator, between = y_moons @ gram @ y_moons, mmd(X_moons[y_moons == 1], X_moons[y_moons == -1], start)
print(f"yᵀKy = {numerator:.1f}   (N/2)² MMD² = {50**2 * between**2:.1f}")
assert np.isclose(numerator / (100 * np.linalg.norm(gram)), solvers.alignment(gram, y_moons)) and np.isclose(numerator, 50**2 * between**2)  # guard

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# The lab's synthetic stripes are labeled by the sign of $\sin(2x_1 + x_1x_2)$. They were made to suit this circuit.
#
# **Predict.** One of the circuit's features is the imaginary part of $\psi_{-+}\psi_{++}^*$, where the subscripts are the signs $z_1$ and $z_2$. Work it out. Which $s_1$ and $c$ will align best with the stripes?
#
# <details><summary>Answer</summary>
#
# The $s_2$ terms cancel and the others add, which leaves $\tfrac14\sin(s_1x_1 + c\,x_1x_2)$. With $s_1 = 2$ and $c = 1$, the sign of this one feature is the label, so the alignment peaks near there.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.tune_a_circuit()

# %% [markdown]
# The lab fits an SVM with $C = 10$ to 100 points and tests it on 1,000, beside an RBF SVM with $\gamma = 1$. A well-aligned Gram matrix is greener in its two diagonal blocks. Things to try:
#
# 1. Set $s_1 = 2$, and then $c = 1$. The alignment rises from 0.06 to 0.18, and the test error falls from 33% to 6%. The RBF has 11%, but we built this data from the circuit's own feature.
# 2. Press **Train**, which climbs the alignment from where the sliders stand. It reaches 0.22, yet the test error *rises* to 9%. Alignment on 100 examples is a guide to the test error, and no more.
# 3. Set both scales to 5 and $c$ to 2.5, and train again. The climb stalls at a low local maximum.
# 4. Choose the moons, which were not made for this circuit, and train from $s_1 = s_2 = 1$ and $c = 0.5$. The circuit ends with 11% test error, and the RBF has 4%.

# %% tags=["hide-input"]
# Print the lab's results, for readers without a live lab
wave = psi[:, 2] * psi[:, 0].conj()  # the prediction's feature, for the states of section 5  # guard
assert np.allclose(wave.imag, np.sin(s1 * x1 + c * x1 * x2).ravel() / 4)  # guard

tuner = labs.tune_a_circuit()
for data, theta in [
    ("stripes", (1, 1, 0.5)),
    ("stripes", (2, 1, 1)),
    ("stripes", (2.15, 0.5, 0.9)),  # where Train ends
    ("moons", (1.1, 2.6, 0.15)),  # and where it ends on the moons
]:
    expected = {1: (0.064, 33.0, 11.4), 2: (0.183, 5.8, 11.4), 2.15: (0.216, 9.4, 11.4), 1.1: (0.297, 10.8, 3.9)}[theta[0]]  # guard
    for control, value in zip(tuner.controls.values(), [data, *theta], strict=True):
        control.value = value
    shown = {name: tuner.readout[name] for name in ("alignment", "test error", "RBF test error")}
    print(f"{data} at {theta}:", ", ".join(f"{name} {value}" for name, value in shown.items()))
    assert np.allclose([float(value.rstrip("%")) for value in shown.values()], expected, rtol=0.04)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Training on subsamples
#
# Collect the hyperparameters in a vector $\boldsymbol\theta = (s_1, \dots, s_d, c)$. Since $\partial\lVert K\rVert/\partial K_{jl} = K_{jl}/\lVert K\rVert$, the quotient and chain rules give
#
# $$\nabla_{\boldsymbol\theta}\,\mathcal{A} = \sum_{j,l}\Bigl(\frac{y_jy_l}{N\lVert K\rVert} - \mathcal{A}\,\frac{K_{jl}}{\lVert K\rVert^2}\Bigr)\nabla_{\boldsymbol\theta}K_{jl}.$$
#
# The simulator supplies $\nabla_{\boldsymbol\theta}K_{jl}$, and we step *up* the gradient.

# %% [markdown] slideshow={"slide_type": "fragment"}
# On a real machine, every entry of $K$ would cost many shots, at every step. So, following Sahin and colleagues, each step looks only at a fresh random **subsample** of the examples.
#
# A subsample of 16 has 120 pairs to measure, where all 100 have 4,950.

# %%
show_source(solvers.alignment_gradient, solvers.train_alignment)

# %% tags=["hide-input"]
# Climb the alignment with all 100 examples, and with subsamples of 16
X_stripes = np.random.RandomState(0).uniform(-2.4, 2.4, (100, 2))  # the lab's stripes
y_stripes = np.sign(np.sin(2 * X_stripes[:, 0] + X_stripes[:, 0] * X_stripes[:, 1]))


def aligned(theta):
    return solvers.alignment(start.with_theta(np.array(theta))(X_stripes, X_stripes), y_stripes)


slopes = [(aligned(start.theta(2) + step) - aligned(start.theta(2) - step)) / 2e-6 for step in 1e-6 * np.eye(3)]  # guard
assert np.allclose(slopes, solvers.alignment_gradient(start, X_stripes, y_stripes), atol=1e-7)  # the formula agrees with tiny steps  # guard

paths, climbs, costs = {}, {}, {}
for size in 100, 16:
    history = solvers.train_alignment(start, X_stripes, y_stripes, subsample=size).history
    paths[size] = np.array([each.theta(2) for each in history])
    climbs[size] = np.array([aligned(theta) for theta in paths[size][1:]])  # always judged on all 100 examples
    costs[size] = np.arange(1, 101) * size * (size - 1) // 2
    to_pass, late = costs[size][climbs[size] > 0.2][0], climbs[size][50:]
    print(f"{size:3} examples a step: passes 0.2 after {to_pass:6,} pairs; last 50 steps from {late.min():.3f} to {late.max():.3f}")
    assert np.allclose([to_pass, late.min(), late.max()], {100: (64_000, 0.216, 0.216), 16: (4_000, 0.172, 0.216)}[size], rtol=0.05)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw both paths, and what they cost
left, right = plots.panels(2, 4.4, 3.6)
scales, couplings = np.linspace(0.5, 3.5, 16), np.linspace(0, 2, 11)
heights = [[aligned([s1, 1, c]) for s1 in scales] for c in couplings]
left.contourf(scales, couplings, heights, 8, cmap="Greys", alpha=0.4)
for size, color, style, width in (16, plots.GREEN, "-", 1.0), (100, plots.PURPLE, "--", 2.5):
    left.plot(paths[size][:, 0], paths[size][:, 2], style, color=color, lw=width)
    right.semilogx(costs[size], climbs[size], style, color=color, lw=width, label=f"{size} examples\na step")
left.plot(1, 0.5, "o", color=plots.INK)
left.text(0.95, 0.6, "start", ha="right")
left.set(title="Darker is better aligned (at s₂ = 1)", xlabel="scale s₁", ylabel="coupling c")
right.set(title="What the climb costs", xlabel="pairs of examples evaluated", ylabel="alignment on all 100")
plots.legend(right);

# %% [markdown]
# Both climbs find the same maximum. The subsampled one takes more steps, but in this run it passes 0.2 after about 4,000 pairs, where the full one needs 64,000. In return it never settles: it wanders between 0.17 and the top, 0.216. Its steps are not even right on average, because the diagonal, which says nothing about the labels, is a larger share of a small matrix (problem 5). And unlike the SVM's objective, the alignment has local optima, so the start matters.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Does it help on real data?
#
# Take four measurements from lecture 08's breast cancer biopsies (mean radius, texture, smoothness and concavity), one for each qubit. The scaler and the alignment see only the training half: alignment uses the labels, so it is training too.

# %% tags=["hide-input"]
# Split the biopsies, and align the circuit on the training half
X_all, y_all = datasets.breast_cancer()
X_all = X_all[:, [0, 1, 4, 6]]
assert len(np.unique(X_all, axis=0)) == len(X_all)  # guard
X_fit, X_held, y_fit, y_held = train_test_split(X_all, y_all, test_size=0.5, stratify=y_all, random_state=0)
scaler = StandardScaler().fit(X_fit)
X_fit, X_held = scaler.transform(X_fit), scaler.transform(X_held)
rivals = {
    "circuit, as it starts": start,
    "circuit, aligned": solvers.train_alignment(start, X_fit, y_fit).kernel,
    "RBF, γ = 1/4": kernels.RBF(gamma=0.25),
    "linear": kernels.Linear(),
}
before, after = (solvers.alignment(kernel(X_fit, X_fit), y_fit) for kernel in list(rivals.values())[:2])
print(f"the circuit's alignment goes from {before:.2f} to {after:.2f}; there are {len(y_held)} test biopsies")
assert np.allclose([before, after], [0.33, 0.42], atol=0.01)  # guard

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Test an SVM with each kernel
tested = {name: KernelSVM(kernel, C=1).fit(X_fit, y_fit).predict(X_held) == y_held for name, kernel in rivals.items()}
report(tested, against="circuit, aligned");
assert np.allclose(np.mean([*tested.values()], axis=1), [0.919, 0.898, 0.947, 0.916], atol=0.0075)  # guard
gains = np.subtract([*tested.values()], tested["circuit, aligned"], dtype=float)[[0, 3, 2]]  # guard
assert np.digitize(gains.mean(axis=1) / sem(gains, axis=1), [2, 3]).tolist() == [0, 0, 2]  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# Training raises the alignment from 0.33 to 0.42, and the accuracy does not follow: it goes from 92% to 90%. That fall could be luck, and so could the linear kernel's lead. But the plain RBF, at 95%, beats the aligned circuit by more than three standard errors.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Nothing here shows a quantum advantage.** Your computer just calculated all these kernels, exactly and without noise, and a circuit as simple as ours has classical shortcuts at any size.
#
# An advantage would need a kernel that is too hard to calculate classically, can be measured in a tolerable number of shots (problem 4), *and* predicts better than every cheap rival.

# %% [markdown]
# Tasks with a provable advantage have been constructed for the purpose. Whether there is one on everyday data is an open question.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | | The SVM on pairs, sets or quantum states |
# |---|---|
# | Representation | $f(\mathbf{x}) = \sum_j \alpha_j k(\mathbf{x}_j, \mathbf{x}) + b$, with a pairwise, MMD or fidelity kernel |
# | Evaluation | $\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + C\sum_j\max(0, 1 - y_jf(\mathbf{x}_j))$; for a circuit's hyperparameters, the alignment |
# | Optimization | The same solver as ever; for a circuit, gradient ascent on the alignment first |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Why SVMs still matter
#
# With millions of images or sentences, a neural network that learns its own features usually beats any kernel that you write by hand. On large tables, ensembles of trees are often the better first try. Why, then, have you spent a course on SVMs?

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Labels are often scarce.** A study may have two hundred patients and twenty thousand measurements of each. If the margin is wide *compared with the radius of the data*, an SVM can generalize however many features there are.

# %% [markdown]
# The margin's width alone means nothing: multiply every feature by 10, and the same classifier has a margin ten times as wide. What counts is the ratio $R/\rho$ of radius to margin distance, against $\sqrt N$ ([lecture 13](13_why_it_generalizes.ipynb)). Thousands of useless measurements enlarge $R$, so they still do harm.
#
# An SVM also has few hyperparameters to tune, and works well on top of a network. Keller and colleagues take their patch vectors from a network trained on everyday photographs, and the SVM learns from a few hundred labeled slides.

# %% [markdown] slideshow={"slide_type": "slide"}
# **A kernel is a place to put what you know.** In this lecture we built in, exactly, that order does not matter. The examples changed from pairs to sets to quantum states, and the solver did not change by a line.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **You can check the answer.** The problem is convex, [lecture 04](04_duality_and_smo.ipynb)'s duality gap proves that training has finished, and each score is a sum over examples that you can inspect. That makes an SVM a baseline that a fancier model should have to beat.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **The ideas apply elsewhere.** A loss plus a regularizer, a margin, a stochastic step and an honest test set are as much a part of training a network as of training an SVM. Here you could derive them all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A kernel between pairs should ignore their order, and needs products of the two members' features to learn who goes with whom. Split the objects before you pair them.
# - The MMD is the distance between two sets' means in feature space. An RBF kernel on that distance compares sets of any sizes.
# - A fidelity kernel is the squared overlap of two quantum states. It is always a valid kernel, but that does not make it a good one.
# - Alignment is the cosine between $K$ and $\mathbf{y}\mathbf{y}^\top$, and small subsamples are enough to climb it. Only held-out data, beside a simple baseline, says whether it helped.

# %% [markdown]
# ## Problems
#
# **1. Same sign?** The objects are the numbers $-1$ and $1$, with $k(a, b) = ab$. A pair is positive if its members are equal. Find the one feature of each pairwise form. Which forms separate the four pairs, and with what hard-margin $w$ and bias?
#
# <details><summary>Hint</summary>
#
# Here $\phi(a) = a$, so each tensor product in section 1's table is an ordinary product. For each form, mark the four pairs on a number line. If a threshold separates them, the nearest pairs on its two sides must score $+1$ and $-1$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "Tensor: $w$ and bias, or (0, 0) if it fails": (1 / np.sqrt(2), 0),
    "Metric: $w$ and bias, or (0, 0) if it fails": (-1 / 2, 1),
    "Sum: $w$ and bias, or (0, 0) if it fails": (0, 0),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The tensor feature is $\sqrt2\,a_1a_2$, which is $\sqrt2$ for a match and $-\sqrt2$ otherwise. So $w = 1/\sqrt2$, and the bias is 0. The metric feature is $(a_1 - a_2)^2$, which is 0 for a match and 4 otherwise. So $w = -\tfrac12$, and the bias is 1. Both give the score $a_1a_2$.
#
# The sum feature $a_1 + a_2$ is $\pm2$ for a match and 0 otherwise. The negatives lie between the positives, so no threshold separates them.
#
# </details>

# %% [markdown]
# **2. An MMD by hand.** Let $P = \{-1, 1\}$ and $Q = \{0\}$. Find $\mathrm{MMD}^2$ under the linear kernel, and under the RBF kernel with $e^{-\gamma} = \tfrac12$. What does the RBF's value become as $\gamma \to \infty$? What does that limit measure for two clouds of ink?
#
# <details><summary>Hint</summary>
#
# Section 2's formula needs three means of kernel values, and $\bar k(P, P)$ includes each point paired with itself. As $\gamma \to \infty$, which of those kernel values stay above 0?
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({
    r"$\mathrm{MMD}^2$ under the linear kernel": 0,
    r"$\mathrm{MMD}^2$ under the RBF kernel": 17 / 32,
    r"Its limit as $\gamma \to \infty$": 3 / 2,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Both means are 0, so the linear kernel gives 0. The RBF is $2^{-(a - b)^2}$, so $\bar k(P, P) = \tfrac14(1 + 1 + \tfrac1{16} + \tfrac1{16}) = \tfrac{17}{32}$, $\bar k(P, Q) = \tfrac12$ and $\bar k(Q, Q) = 1$. Hence $\mathrm{MMD}^2 = \tfrac{17}{32} - 1 + 1 = \tfrac{17}{32}$.
#
# In the limit, $k$ is 1 for equal points and otherwise 0, which gives $\tfrac12 - 0 + 1 = \tfrac32$. That kernel has one feature for each position, so $\boldsymbol\mu_P$ lists the share of the set at each. For clouds of ink, the MMD becomes the distance between the images, each divided by its total ink. A finite $\gamma$ blurs them first.
#
# </details>

# %% [markdown]
# **3. Find the bug.** A friend leaves out the square, and uses $|\langle\psi(a)|\psi(b)\rangle|$ with one qubit and $s = 1$. Use the points $0$, $\pi/2$, $\pi$ and $3\pi/2$, and the vector $\mathbf{q} = (1, -1, 1, -1)$, to show that this is not a kernel.
#
# <details><summary>Hint</summary>
#
# Section 4 gives the inner product of two states as a cosine. Use its absolute value to fill in the $4 \times 4$ matrix $K$, and compute $\mathbf{q}^\top K\mathbf{q}$. What must be true of that number for a valid kernel?
#
# </details>
#
# <details><summary>Solution</summary>
#
# The formula is $|\cos((a - b)/2)|$. The first row of $K$ is $(1, 1/\sqrt2, 0, 1/\sqrt2)$, and each later row is the one before, shifted round by one place. So $K\mathbf{q} = (1 - \sqrt2)\,\mathbf{q}$, and $K$ has a negative eigenvalue. With the square, the row is $(1, \tfrac12, 0, \tfrac12)$ and that eigenvalue is 0.
#
# </details>

# %% [markdown]
# **4. The cost in shots.** The share of $S$ shots that read all zeros has mean $k$ and variance $k(1 - k)/S$. (a) How many shots bring the standard deviation to 0.01 at $k = \tfrac12$, and how many is that for the Gram matrix of 1,000 examples, at that many for each entry that must be measured? (b) With 30 qubits and $k = 2^{-30}$, how many bring it to a tenth of $k$, for one entry?
#
# <details><summary>Hint</summary>
#
# Set the variance equal to the square of the standard deviation that you want, and solve for $S$. For the Gram matrix, leave out the entries that you know without measuring, or from another entry.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({
    "(a) Shots for one entry": 2500,
    "(a) Shots for all entries above the diagonal": 2500 * 499500,
    "(b) Shots for one entry": 100 * (2**30 - 1),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# (a) $S = 0.25/0.01^2 = 2{,}500$. The diagonal is known and $K$ is symmetric, which leaves 499,500 entries, or about $1.25 \times 10^9$ shots.
#
# (b) We need $k(1 - k)/S = k^2/100$, so $S \approx 100/k \approx 1.07 \times 10^{11}$. With far fewer than $1/k$ shots, nearly every entry off the diagonal is measured as exactly 0. A useful circuit must keep its kernel values from shrinking so fast.
#
# </details>

# %% [markdown]
# **5. What is a good alignment?** Two classes have $N/2$ examples each. Find $\mathcal{A}$ when $K$ is (a) all ones, (b) the identity, and (c) 1 within a class and 0 between classes. Can a fidelity kernel beat (c)? What does (b) say about very small subsamples?
#
# <details><summary>Hint</summary>
#
# Sort the examples by class, so that $K$ has four blocks, and add up $\mathbf{y}^\top K\mathbf{y}$ and $\lVert K\rVert^2$ of section 6 block by block. To see whether (c) can be beaten, ask which signs a fidelity can have.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({
    r"(a) $\mathcal{A}$ at $N = 100$": 0,
    r"(b) $\mathcal{A}$ at $N = 100$": 1 / 10,
    r"(c) $\mathcal{A}$ at $N = 100$": 1 / np.sqrt(2),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# (a) $\mathbf{y}^\top K\mathbf{y} = (\sum_j y_j)^2 = 0$, so $\mathcal{A} = 0$. (b) $N/(N\sqrt N) = 1/\sqrt N$. (c) There are $N^2/2$ ones, so $\mathcal{A} = (N^2/2)/(N \cdot N/\sqrt2) = 1/\sqrt2 \approx 0.707$.
#
# No kernel without negative values can beat (c). Setting its entries between classes to 0 can only raise the numerator and shorten $K$. By Cauchy–Schwarz, the remaining entries do best when they are equal.
#
# The identity knows nothing about the labels, yet it scores 0.5 on 4 examples, 0.25 on 16 and 0.1 on 100. So a very small subsample rewards a kernel that merely overfits.
#
# </details>

# %%
signs = [([a1], [a2]) for a1 in (-1, 1) for a2 in (-1, 1)]  # guard
for form, bias in ("tensor", 0), ("metric", 1):  # guard
    svm = KernelSVM(kernels.Pairwise(kernels.Linear(), form), C=np.inf).fit(signs, [1, -1, -1, 1])  # guard
    assert np.allclose([*svm.decision_function(signs), svm.b_], [1, -1, -1, 1, bias], atol=1e-6)  # guard
assert np.allclose([mmd([[-1], [1]], [[0]], kernels.RBF(gamma)) ** 2 for gamma in (np.log(2), 100)], [17 / 32, 3 / 2])  # guard
quarters, halves = np.pi / 2 * np.arange(4)[:, None], np.repeat([-1, 1], 8)  # guard
assert np.isclose(np.linalg.eigvalsh(np.sqrt(kernels.Fidelity()(quarters, quarters)))[0], 1 - np.sqrt(2))  # guard
assert np.allclose([solvers.alignment(K, halves) for K in (np.ones((16, 16)), np.eye(16), np.outer(halves, halves) > 0)], [0, 0.25, 0.5**0.5])  # guard

# %% [markdown]
# ## Next
#
# This is the end of the course. If you have not done [assignment 7](assignments/a7_peptides.ipynb), it lets you design a kernel of your own. *Your progress* in [lecture 00](00_start_here.ipynb) shows which other tasks remain. Then take a problem that you care about to *Your own data* in [lecture 08](08_svms_in_practice.ipynb), and start with the linear kernel.
#
# ### Further reading
#
# | For | Read |
# |---|---|
# | Practical advice | Ben-Hur and Weston, *A User's Guide to Support Vector Machines* (2010) |
# | SVMs among other classifiers | Raschka, Liu and Mirjalili, *Machine Learning with PyTorch and Scikit-Learn*, chapter 3 |
# | Random features ([lecture 09](09_large_data.ipynb)) | Rahimi and Recht, *Weighted Sums of Random Kitchen Sinks* (2008) |
# | Sparse models ([lecture 10](10_regularized_risk_family.ipynb)) | Zhu and others on the 1-norm SVM (2004); Weston and others on the zero norm (2003) |
# | Peptides ([lecture 11](11_sequences_and_trees.ipynb)) | Gull, Shamim and Minhas on AMAP, a predictor of antimicrobial peptides (2019) |
# | Pairs | Minhas, Geiss and Ben-Hur, *PAIRpred: Partner-Specific Prediction of Interacting Residues from Sequence and Structure* (2014) |
# | Sets | Keller, Dawood and Minhas, *Maximum Mean Discrepancy Kernels for Predictive and Prognostic Modeling of Whole Slide Images* (2023) |
# | Quantum kernels | Sahin and others, *Efficient Parameter Optimisation for Quantum Kernel Alignment: A Sub-sampling Approach in Variational Training* (2024) |
