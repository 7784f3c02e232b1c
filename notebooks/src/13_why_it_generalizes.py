# %% [markdown] slideshow={"slide_type": "slide"}
# # 13 · Why it generalizes
#
# An RBF SVM has infinitely many features, and can fit any labels at all. Why should it be right about a point that it has never seen?

# %% [markdown]
# **You will learn to** split an error into bias and variance, find a VC dimension by shattering points, prove the margin bound that lecture 02 quoted, bound the error by counting support vectors, and judge what each bound is worth against measured error.
#
# **Before you start,** read section 5 of [lecture 02](02_margin_and_regularization.ipynb) and all of [lecture 07](07_kernel_svm.ipynb). You also need some probability: expectation, variance and independence. You do not need lectures 04 or 08 to 12.
#
# **Time:** about two hours with the three folded proofs, in two sittings: sections 1 to 3, and 4 to 7. The problems take another hour. All the data here is synthetic, so that we can draw as many training sets as we like.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np

from course_lib import answer_box, kernels, labs, plots, solvers

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Bias and variance
#
# A training set is a random sample, so the model that we train on it is random too. To see how random, we draw many training sets from one distribution, and train an SVM on each.

# %% [markdown]
# Our distribution is the noisy moons of lecture 07. Every theorem below assumes that the examples are independent, but `datasets.moons` always gives the two classes equal numbers. So here a coin decides each label. We do not standardize, because that too would make each example depend on the others.

# %%
def draw(N, seed):
    random = np.random.RandomState(seed)
    y, angle = random.choice([-1, 1], N), random.uniform(0, np.pi, N)
    arcs = y[:, None] * np.column_stack([0.5 - np.cos(angle), 0.25 - np.sin(angle)])
    return arcs + random.normal(0, 0.3, (N, 2)), y


def error(f, X, y):
    return np.mean(y * f(X) <= 0)  # a score of 0 counts as a mistake


X_fresh, y_fresh = draw(10_000, seed=99_999)

# %% [markdown]
# The error on these 10,000 fresh points stands in for the **true error**, the chance of a mistake on a new example. `solvers.train(kernel, X, y, C)` is the solver inside `KernelSVM`. It returns the score $f$ as a function, which also holds `f.alpha` and `f.b`.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the boundaries from 15 training sets, for three values of γ
window = plots.Limits((-2.2, 2.2), (-1.7, 1.7))
mean_errors = []
for ax, (gamma, name) in zip(plots.panels(3, 3.1, 2.9), {0.05: "Underfitting", 1: "About right", 30: "Overfitting"}.items(), strict=True):
    fitted = [solvers.train(kernels.RBF(gamma), *draw(60, seed), C=10) for seed in range(15)]
    mean_errors.append(np.mean([error(f, X_fresh, y_fresh) for f in fitted]))
    for sign in (-1, 1):
        ax.plot(*X_fresh[:300][y_fresh[:300] == sign].T, plots.MARKER[sign], color=plots.COLOR[sign], ms=2.5, alpha=0.6)
    for f in fitted:
        for path in plots.layers.contour(f, window):
            ax.plot(*path.T, color=plots.INK, lw=0.7, alpha=0.5)
    ax.set(xlim=window.x, ylim=window.y, aspect="equal", xticks=[], yticks=[])
    ax.set_title(f"{name}: γ = {gamma}\nmean true error {mean_errors[-1]:.1%}")
assert mean_errors[1] < min(mean_errors[0], mean_errors[2]) - 0.02  # guard

# %% [markdown]
# Each black curve is the boundary from one training set of 60 examples, at $C = 10$, drawn over some of the fresh points. There are two ways to go wrong. On the left, the boundaries agree with each other, and all miss the moons' tips in the same way. On the right, each follows its own sample, and they disagree.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The decomposition
#
# The costs of underfitting and overfitting separate exactly when we predict a number and square the error. Let $y = g(x) + \varepsilon$, where $g$ is the truth, and the noise $\varepsilon$ has mean 0.
#
# A training set $S$ gives the model $f_S$. Averaging over all training sets gives the **mean fit**, $\bar f(x) = \mathbb{E}_S[f_S(x)]$.

# %% [markdown]
# Here $\mathbb{E}$ is the expectation, and its subscript says what is random. Fix a point $x$, and take a new label $y$ there. Add and subtract $g$ and $\bar f$, to write the miss as three parts:
#
# $$y - f_S = \varepsilon + (g - \bar f) + (\bar f - f_S).$$
#
# Square this, and take the expectation over both $S$ and $\varepsilon$. The square has three cross terms, and each has expectation 0. Two of them contain $\varepsilon$, which has mean 0 and is independent of $S$. The third is the constant $2(g - \bar f)$ times $\bar f - f_S$, whose mean is 0 by the definition of $\bar f$. Only the three squares remain.

# %% [markdown] slideshow={"slide_type": "fragment"}
# $$\begin{aligned} \mathbb{E}\big[(y - f_S)^2\big] = {} & \mathbb{E}[\varepsilon^2] && \text{noise} \\ & + (g - \bar f)^2 && \text{bias}^2 \\ & + \mathbb{E}\big[(f_S - \bar f)^2\big] && \text{variance} \end{aligned}$$
#
# The **bias** is how far the mean fit is from the truth. The **variance** is how much the fit changes with the training set.

# %% [markdown]
# No model can remove the noise. This bias has nothing to do with the number $b$ in the score, which we will call the *bias term* in this lecture.
#
# To measure the three parts we need a model that predicts numbers. We keep the SVM's $f(x) = \sum_i \alpha_i k(x_i, x)$, without a bias term, and minimize $\lVert\mathbf{y} - K\boldsymbol\alpha\rVert^2 + \lambda\,\boldsymbol\alpha^\top K\boldsymbol\alpha$, which is the squared error plus $\lambda\lVert\mathbf{w}\rVert^2$. Its gradient is $2K\big((K + \lambda I)\boldsymbol\alpha - \mathbf{y}\big)$, and vanishes when $(K + \lambda I)\boldsymbol\alpha = \mathbf{y}$. This is **kernel ridge regression**, to which [lecture 10](10_regularized_risk_family.ipynb) returns. A large $\lambda$ acts like a small $C$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Measuring the three parts
#
# The truth is $g(x) = \sin \pi x$, and the noise has standard deviation 0.3. We fit an RBF model, with the squared error and the penalty $\lambda\lVert\mathbf{w}\rVert^2$, to each of 200 training sets of 20 examples. Then we average each part over a grid of $x$.

# %%
grid = np.linspace(-1, 1, 101)[:, None]
truth = np.sin(np.pi * grid[:, 0])


def ridge_fit(gamma, lam, seed):
    random, k = np.random.RandomState(seed), kernels.RBF(gamma)
    x = random.uniform(-1, 1, (20, 1))
    y = np.sin(np.pi * x[:, 0]) + random.normal(0, 0.3, 20)
    return k(grid, x) @ np.linalg.solve(k(x, x) + lam * np.eye(20), y)


def parts(fits):  # one row for each training set
    mean_fit = fits.mean(axis=0)
    return 0.3**2, np.mean((truth - mean_fit) ** 2), np.mean((fits - mean_fit) ** 2)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the parts against γ, beside the squared error on new labels
ridge_gammas = np.logspace(-1, 2, 13)
new_labels = truth + np.random.RandomState(1000).normal(0, 0.3, (200, len(truth)))
all_fits = [np.array([ridge_fit(gamma, 0.1, seed) for seed in range(200)]) for gamma in ridge_gammas]
split = np.array([parts(fits) for fits in all_fits])
squared = [np.mean((new_labels - fits) ** 2) for fits in all_fits]
(ax,) = plots.panels(1, 6.6, 3.2)
for values, name, color, style in zip(split.T, ("noise", "bias²", "variance"), (plots.GRAY, plots.RED, plots.PURPLE), (":", "--", "-."), strict=True):
    ax.semilogx(ridge_gammas, values, style, color=color, label=name)
ax.plot(ridge_gammas, split.sum(axis=1), color=plots.INK, label="their sum")
ax.plot(ridge_gammas, squared, "o", color=plots.GREEN, label="measured error")
ax.set(xlabel="γ (at λ = 0.1)", ylabel="squared error", title="The three parts add up to the measured error")
plots.legend(ax);
assert np.allclose(split.sum(axis=1), squared, atol=0.004) and 1.5 < ridge_gammas[np.argmin(squared)] < 6  # guard
assert split[-1, 1] > 3 * split[:, 1].min()  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# A small $\gamma$ underfits, and the bias is large. A large $\gamma$ overfits, and the variance is large. The best $\gamma$ lies between them.

# %% [markdown]
# The green dots come from new noisy labels, without the decomposition, and they lie on the sum. At the far right the bias rises again, because narrow kernel functions do not reach across the gaps between examples, and the fit sags toward 0 there.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** We give the same model four times as many examples. Which part falls by the larger factor: the squared bias, or the variance?
#
# <details><summary>Answer</summary>
#
# The variance. At the lab's opening settings it falls from 0.041 to 0.007, because the accidents of a sample average out. The squared bias falls only from 0.141 to 0.080.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.bias_and_variance()

# %% [markdown]
# The lab has 200 training sets of its own. The red curve is their mean fit, and the spread of the purple curves around it is the variance. Try these (click a slider's number to type a value):
#
# 1. Raise $N$ to 80, and then put it back to 20. The purple curves draw together. The bias falls a little too, because the summed loss grows with $N$ and so outweighs the penalty.
# 2. Set γ to 10. The mean fit now covers the truth, and the error falls from 0.271 to 0.131.
# 3. Keep that γ, and lower λ to 0.001. The mean fit is still good, but single fits swing wildly: the variance is 0.283. Raise λ to 10, and it is 0.005, while the squared bias is 0.250.
#
# All through step 3 the model had the same infinitely many features. Only the penalty on $\lVert\mathbf{w}\rVert$ changed, and it changed the variance more than fiftyfold. So the number of features cannot be what decides.
#
# The decomposition explains an error, but it needs the truth and many training sets. In practice we have one training set. What can we promise from that alone?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Choosing among many models
#
# As in lecture 02, $L_{\text{train}}(f)$ is the mean loss on $N$ independent examples, and $L_{\text{true}}(f)$ is the expected loss on a new one. Their difference, $L_{\text{true}} - L_{\text{train}}$, is the **generalization gap**. Every loss in the bounds below lies between 0 and 1.
#
# For one model, chosen before we see the data, $L_{\text{train}}$ is an average of independent numbers. Such an average stays near its expectation.

# %% [markdown]
# We will need this fact for more than averages. It holds for any quantity on which no single example has much influence.

# %% [markdown] slideshow={"slide_type": "slide"}
# > **McDiarmid's inequality.** Let $G$ be a function of $N$ independent examples. Suppose that replacing any one of them changes $G$ by at most $1/N$. Then with probability at least $1 - p$,
# >
# > $$G \le \mathbb{E}[G] + \sqrt{\frac{\ln(1/p)}{2N}}.$$
#
# The gap of one fixed model is such a $G$, with $\mathbb{E}[G] = 0$. That case is called **Hoeffding's inequality**.

# %% [markdown]
# <details><summary>Proof of McDiarmid's inequality</summary>
#
# The plan is to bound the expectation of $e^{t(G - \mathbb{E}G)}$, for any $t > 0$. If that is small, $G$ can rarely be large.
#
# **One bounded variable.** Let $Z$ have mean 0, and lie in an interval of length $c$. We claim that
#
# $$\mathbb{E}[e^{tZ}] \le e^{t^2c^2/8}.$$
#
# Put $\psi(t) = \ln \mathbb{E}[e^{tZ}]$. Differentiating twice gives
#
# $$\psi'(t) = \frac{\mathbb{E}[Ze^{tZ}]}{\mathbb{E}[e^{tZ}]}, \qquad \psi''(t) = \frac{\mathbb{E}[Z^2e^{tZ}]}{\mathbb{E}[e^{tZ}]} - \psi'(t)^2.$$
#
# These are the mean and the variance of $Z$ under another distribution, in which each probability is multiplied by $e^{tZ}/\mathbb{E}[e^{tZ}]$. There $Z$ still lies in the same interval, within $c/2$ of its midpoint. A variance is at most the mean squared distance from any fixed number, so $\psi'' \le c^2/4$. Since $\psi(0) = 0$ and $\psi'(0) = \mathbb{E}[Z] = 0$, integrating twice gives $\psi(t) \le t^2c^2/8$, which is the claim.
#
# **One example at a time.** Reveal the examples in order. Let $G_i$ be the expectation of $G$ when the first $i$ are known and the rest are still random. Then $G_0 = \mathbb{E}[G]$ and $G_N = G$. With the changes $Z_i = G_i - G_{i-1}$,
#
# $$G - \mathbb{E}[G] = Z_1 + \dots + Z_N.$$
#
# Hold the first $i - 1$ examples fixed. Then $Z_i$ has mean 0, because averaging $G_i$ over example $i$ gives $G_{i-1}$. It also lies in an interval of length $1/N$. Two values of example $i$ give values of $G$ at most $1/N$ apart, whatever the later examples are. By independence we average over the same later examples in both cases, so the two values of $G_i$ are at most $1/N$ apart too. The claim therefore applies to $Z_i$, with $c = 1/N$.
#
# Now take the expectation of $e^{tZ_1}\cdots e^{tZ_N}$, over the last example first. Only the last factor depends on it, and that factor averages to at most $e^{t^2/(8N^2)}$. Repeat for example $N - 1$, and so on down to the first:
#
# $$\mathbb{E}\big[e^{t(G - \mathbb{E}G)}\big] \le e^{t^2/(8N)}.$$
#
# **From the expectation to a probability.** Let $q$ be the probability that $G - \mathbb{E}[G] \ge \epsilon$. The exponential is then at least $e^{t\epsilon}$, and otherwise it is positive, so its expectation is at least $q\,e^{t\epsilon}$. Hence
#
# $$q \le e^{t^2/(8N) - t\epsilon}.$$
#
# The choice $t = 4N\epsilon$ gives $q \le e^{-2N\epsilon^2}$. This equals $p$ when $\epsilon = \sqrt{\ln(1/p)/(2N)}$. ∎
#
# </details>
#
# Hoeffding's inequality is why a test set works. It does not apply to the training error of a trained model, because that model was chosen *after* seeing the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The luckiest of M models
#
# **Predict.** A thousand models each guess 100 labels by tossing coins. What training error does the best of them have?
#
# <details><summary>Answer</summary>
#
# About 34%, although its true error is 50% like all the others'. Choosing the best model also chooses the luckiest.
#
# </details>

# %% [markdown] slideshow={"slide_type": "fragment"}
# The remedy is a promise that covers all $M$ models at once. Allow each a chance of failure of $p/M$. The chance that any of them fails is at most the sum, $p$. This is the **union bound**. So with probability at least $1 - p$, every one of them has
#
# $$L_{\text{true}}(f) \le L_{\text{train}}(f) + \sqrt{\frac{\ln(M/p)}{2N}}.$$

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the gap of the best of M guessers, in 1,000 trials, against the bound
guessed = np.random.RandomState(0).binomial(100, 0.5, (1000, 1000)) / 100
lucky_gaps, counts = 0.5 - np.minimum.accumulate(guessed, axis=1), np.arange(1, 1001)
union = np.sqrt(np.log(counts / 0.05) / 200)
(ax,) = plots.panels(1, 6.8, 3.0)
ax.semilogx(counts, union, color=plots.PURPLE, label="bound, p = 0.05")
ax.plot(counts, np.quantile(lucky_gaps, 0.95, axis=0), "--", color=plots.GREEN, label="95% of gaps are below")
ax.plot(counts, lucky_gaps.mean(axis=0), color=plots.GREEN, label="mean gap")
ax.set(xlabel="number of models M", ylabel="gap of the best model", title="More models, more luck (N = 100)")
plots.legend(ax);
assert round(0.5 - lucky_gaps[:, -1].mean(), 2) == 0.34 and (np.quantile(lucky_gaps, 0.95, axis=0) < union).all()  # guard

# %% [markdown]
# The bound is a promise about 95% of the trials, so compare it with the dashed curve. It is close, and it grows only with $\ln M$. But there are infinitely many lines, and for $M = \infty$ it says nothing.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Shattering and the VC dimension
#
# Two lines that label the training set alike have the same training error. So perhaps we should count labelings, and not models. $N$ points have $2^N$ labelings.
#
# A family of models **shatters** a set of points if it can make every one of them. Its **VC dimension** $h$, after Vapnik and Chervonenkis, is the size of the largest set that it shatters.

# %% [markdown]
# Mind the two directions. To show that $h \ge 3$, you need only *one* set of three points that is shattered. To show that $h < 4$, you must rule out *every* set of four.

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** Can you place three points so that lines shatter them? Four?
#
# <details><summary>Answer</summary>
#
# Three, yes: any triangle will do. Four, never. Lines make at most 14 of the 16 labelings, wherever the points are.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.shatter()

# %% [markdown]
# The right panel shows every labeling, with the hard-margin SVM's boundary if there is one. Click one to see it on the left, where you can drag the points. Try these:
#
# 1. With three points, all 8 labelings can be made. Drag a point toward the segment between the other two. The largest $\lVert\mathbf{w}\rVert$ soars, and exactly on the segment two labelings are lost.
# 2. Go to four points, at the corners of a square. The two red labelings are XOR and its opposite. Drag one point inside the triangle of the others. Which two are red now?
# 3. Choose the RBF. It shatters four points, and five. Now drag two points close together, and watch the largest $\lVert\mathbf{w}\rVert$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Linear models have h = d + 1
#
# With $d$ features, linear models shatter some set of $d + 1$ points, and no set of $d + 2$. So lines in the plane have $h = 3$.

# %% [markdown]
# **Some $d + 1$ points are shattered.** Take the origin, with label $y_0$, and the $d$ unit vectors, with labels $y_1, \dots, y_d$. Set $b = y_0$ and $w_j = y_j - y_0$. Every point's score is then its label.
#
# **No $d + 2$ points are.** Append a 1 to each point. That gives $d + 2$ vectors in $d + 1$ dimensions, so they are linearly dependent: there are numbers $c_i$, not all 0, with $\sum_i c_i\mathbf{x}_i = \mathbf{0}$ and $\sum_i c_i = 0$. For every linear model, then,
#
# $$\sum_i c_i f(\mathbf{x}_i) = \mathbf{w}\cdot\sum_i c_i\mathbf{x}_i + b\sum_i c_i = 0.$$
#
# Label each point with the sign of its $c_i$, and as you like where $c_i = 0$. A model that made this labeling would have $c_i f(\mathbf{x}_i) > 0$ wherever $c_i \ne 0$, so the sum would be positive. No model makes it. ∎
#
# On the square, the $c_i$ are $+1$ on one diagonal and $-1$ on the other, and the impossible labeling is XOR.
#
# A family of VC dimension $h$ makes at most $(eN/h)^h$ labelings of $N \ge h$ points, which for large $N$ is far fewer than $2^N$. This number can take the place of $M$, at the cost of a larger constant. We quote the count (Sauer's lemma) and the resulting bound from Mohri, Rostamizadeh and Talwalkar, *Foundations of Machine Learning*, second edition, chapter 3. They are the only results that this lecture quotes without proof, and no later proof uses them.

# %% [markdown] slideshow={"slide_type": "fragment"}
# > **The VC bound.** With probability at least $1 - p$, every model of a family with VC dimension $h \le N$ has, under the 0/1 loss,
# >
# > $$\begin{aligned} L_{\text{true}} \le L_{\text{train}} & + \sqrt{\frac{2h\ln(eN/h)}{N}} \\ & + \sqrt{\frac{\ln(1/p)}{2N}}. \end{aligned}$$

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the VC bound for a linear SVM on the moons, against its errors
def draw_errors(ax, across, training, true, bound, name):
    ax.axhline(0.5, color=plots.GRAY, lw=1, ls=":", label="guessing")
    ax.semilogx(across, bound, "s-", color=plots.PURPLE, ms=4, label=name)
    ax.plot(across, true, "o-", color=plots.GREEN, ms=4, label="true error")
    ax.plot(across, training, "--", color=plots.INK, lw=1.2, label="training error")
    ax.set(ylabel="error", ylim=(0, 1.4))
    plots.legend(ax)


def measure_line(X, y):
    f, N = solvers.train(kernels.Linear(), X, y, C=1), len(y)
    term = np.sqrt(2 * 3 * np.log(np.e * N / 3) / N) + np.sqrt(np.log(1 / 0.05) / (2 * N))
    return error(f, X, y), error(f, X_fresh, y_fresh), error(f, X, y) + term


sizes = 50 * 2 ** np.arange(8)
lines = np.array([measure_line(*draw(N, seed=N)) for N in sizes])
(ax,) = plots.panels(1, 6.6, 3.0)
draw_errors(ax, sizes, *lines.T, "VC bound, p = 0.05")
ax.set(xlabel="training examples N", title=f"Lines at N = 6,400: error {lines[-1, 1]:.2f}, bound {lines[-1, 2]:.2f}");
assert (lines[:, 2] > lines[:, 1]).all() and lines[2, 2] > 0.5 > lines[4, 2]  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The bound holds, and it falls with $N$. But it needs hundreds of examples just to promise that a line beats guessing.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The RBF has h = ∞
#
# Take any $N$ points so far apart that $k(\mathbf{x}_i, \mathbf{x}_j) < 1/N$ for every pair, and any labels. Choose $\boldsymbol\alpha = \mathbf{y}$ and $b = 0$. Then
#
# $$y_i f(\mathbf{x}_i) = 1 + \sum_{j \ne i} y_i y_j\,k(\mathbf{x}_j, \mathbf{x}_i) > 0,$$
#
# since the sum has $N - 1$ terms, each smaller in size than $1/N$. So RBF models shatter sets of every size, and the VC bound says nothing about them.

# %% [markdown]
# No cleverer proof can repair this. Take $2N$ points that RBF models shatter, label them by coin flips, and let the distribution pick one of them at random. A training set of size $N$ misses at least half of the points, and on those any learner can only guess. Averaged over the coin flips, its true error is at least $\tfrac14$, so for some labeling it is that large. Yet an RBF model fits the training set perfectly. For this family, a small training error alone guarantees nothing, however large $N$ is.

# %% [markdown] slideshow={"slide_type": "fragment"}
# But for points far apart, that model has $\lVert\mathbf{w}\rVert^2 = \mathbf{y}^\top K\mathbf{y} \approx N$. Shorter weights would keep the signs, but shrink the scores. The VC dimension sees only signs, while an SVM asks for large scores from short weights.

# %% [markdown]
# *The first sitting ends here.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. The margin bound, proved
#
# We now limit the length of $\mathbf{w}$, and allow any number of features. The family $\mathcal{F}$ holds every model $f(\mathbf{x}) = \langle\mathbf{w}, \phi(\mathbf{x})\rangle$ with $\lVert\mathbf{w}\rVert \le B$. The brackets are the inner product in feature space.
#
# The loss is lecture 02's **ramp loss**, $\ell(yf) = \min(1, \max(0, 1 - yf))$. It is at least the 0/1 loss, so $L_{\text{true}}$ is at least the true error.

# %% [markdown] slideshow={"slide_type": "slide"}
# > **The margin bound.** Let the $N$ examples be drawn independently from one distribution, in which always $\lVert\phi(\mathbf{x})\rVert \le R$. Fix the kernel, $B$ and $p$ before seeing them. With probability at least $1 - p$, every $f$ in $\mathcal{F}$ has
# >
# > $$L_{\text{true}}(f) \le L_{\text{train}}(f) + \frac{2RB}{\sqrt N} + \sqrt{\frac{\ln(1/p)}{2N}}.$$
#
# The RBF kernel has $\lVert\phi(\mathbf{x})\rVert^2 = k(\mathbf{x}, \mathbf{x}) = 1$, so $R = 1$.

# %% [markdown]
# Lecture 02 quoted this for $\phi(\mathbf{x}) = \mathbf{x}$, and called the last two terms the complexity term. There is no bias term yet: section 5 adds it. The proof has four steps, and each replaces a quantity by a simpler one that is at least as large.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 1: the largest gap stays near its mean
#
# To cover every model at once, we bound the largest gap in the family. It depends on the training set $S$:
#
# $$G(S) = \sup_{f \in \mathcal{F}}\,\big[L_{\text{true}}(f) - L_{\text{train}}(f)\big].$$
#
# Replacing one example changes each model's gap by at most $1/N$. So it changes the largest gap by at most $1/N$, and McDiarmid's inequality applies. It remains to show that $\mathbb{E}[G] \le 2RB/\sqrt N$.

# %% [markdown]
# Read $\sup$ as "the largest value of". In detail: one of the $N$ losses in $L_{\text{train}}$ changes, by at most 1, and $L_{\text{true}}$ does not change. If no gap rises by more than $1/N$, the largest cannot either, and the same holds for the replacement in reverse. This step gives the bound's last term.
#
# The next step uses two facts about suprema. The largest value of an average is at most the average of the largest values. And the largest value of a sum is at most the sum of the largest values. In both, the right side may choose its best $f$ afresh for each term, while the left must use one $f$ for all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 2: symmetrization
#
# We cannot compute $L_{\text{true}}$, so we imagine a second sample $S'$ of $N$ examples, the **ghost sample**. Write $\ell_i$ for the loss of $f$ on example $i$ of $S$, and $\ell'_i$ for that on example $i$ of $S'$. The expected value of each $\ell'_i$ is $L_{\text{true}}(f)$, so
#
# $$\begin{aligned} \mathbb{E}[G] &= \mathbb{E}_S \sup_f\, \mathbb{E}_{S'}\Big[\frac1N\sum_i (\ell'_i - \ell_i)\Big] \\ &\le \mathbb{E}_{S, S'} \sup_f \frac1N\sum_i (\ell'_i - \ell_i). \end{aligned}$$

# %% [markdown]
# That was the first fact. Now comes the central idea. All $2N$ examples are independent, and have the same distribution. So if we swap example $i$ of $S$ with example $i$ of $S'$, the two samples are distributed just as before, and the expectation does not change.

# %% [markdown] slideshow={"slide_type": "slide"}
# Swapping the two examples $i$ changes the sign of $\ell'_i - \ell_i$, but not the expectation. So let a fair coin $\sigma_i = \pm1$ decide each swap:
#
# $$\begin{aligned} \mathbb{E}[G] &\le \mathbb{E} \sup_f \frac1N\sum_i \sigma_i(\ell'_i - \ell_i) \\ &\le 2\,\mathbb{E} \sup_f \frac1N\sum_i \sigma_i\,\ell\big(y_i f(\mathbf{x}_i)\big). \end{aligned}$$
#
# $L_{\text{true}}$ has gone from the problem.

# %% [markdown]
# The expectations now run over the coins as well. For the second line, split the sum into $\sum_i \sigma_i\ell'_i$ and $\sum_i (-\sigma_i)\ell_i$, and use the second fact. The two halves have the same expectation, because $S'$ is distributed like $S$, and $-\sigma_i$ is a fair coin too.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 3: contraction
#
# The ramp's slope is never steeper than 1, so two losses differ by no more than the two scores do. The **contraction lemma** says that dropping such a function cannot lower the expectation. For any fixed $S$,
#
# $$\begin{aligned} & \mathbb{E}_\sigma \sup_f \sum_i \sigma_i\,\ell\big(y_i f(\mathbf{x}_i)\big) \\ & \quad \le \mathbb{E}_\sigma \sup_f \sum_i \sigma_i\,y_i f(\mathbf{x}_i). \end{aligned}$$

# %% [markdown]
# <details><summary>Proof of the contraction lemma</summary>
#
# Write $a_i(f) = y_i f(\mathbf{x}_i)$. We remove $\ell$ from one term at a time. Take term $i$, fix all the other coins, and call the sum of the other terms $u(f)$. It does not matter which of them still contain $\ell$.
#
# The coin $\sigma_i$ has two values, each with probability $\tfrac12$. So twice the expectation over it is
#
# $$\sup_f\big[u(f) + \ell(a_i(f))\big] + \sup_{f'}\big[u(f') - \ell(a_i(f'))\big].$$
#
# The models $f$ and $f'$ are chosen separately, so this is one supremum over pairs. Since $\ell(a) - \ell(a') \le \lvert a - a'\rvert$, it is at most
#
# $$\sup_{f, f'}\big[u(f) + u(f') + \lvert a_i(f) - a_i(f')\rvert\big].$$
#
# Exchanging $f$ and $f'$ leaves $u(f) + u(f')$ alone, and changes the sign of $a_i(f) - a_i(f')$. So one of the two orders makes that difference nonnegative, and the supremum is the same without the absolute value. It then splits again, into
#
# $$\sup_f\big[u(f) + a_i(f)\big] + \sup_{f'}\big[u(f') - a_i(f')\big].$$
#
# This is twice the expectation over $\sigma_i$ with $\ell$ removed from term $i$. Average over the other coins, and the inequality still holds. Doing this for $i = 1, \dots, N$ removes every $\ell$. ∎
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# The labels can go too, because $\sigma_i y_i$ is just another fair coin. What remains, divided by $N$, is the family's **Rademacher complexity** on $S$:
#
# $$\mathcal{R}_S = \mathbb{E}_\sigma \sup_{f \in \mathcal{F}} \frac1N\sum_i \sigma_i f(\mathbf{x}_i).$$
#
# It measures how well the family's scores can agree with labels that are pure noise. Shattering asked only for the right signs, but here the size of the scores counts. So far, $\mathbb{E}[G] \le 2\,\mathbb{E}_S[\mathcal{R}_S]$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 4: short weights cannot fit noise
#
# The sum is the inner product of $\mathbf{w}$ with $\sum_i \sigma_i\phi(\mathbf{x}_i)$. By Cauchy–Schwarz, the best $\mathbf{w}$ points along that vector, and has length $B$:
#
# $$\begin{aligned} \sup_f \sum_i \sigma_i f(\mathbf{x}_i) &= B\,\Big\lVert\sum_i \sigma_i\phi(\mathbf{x}_i)\Big\rVert \\ &= B\sqrt{\boldsymbol\sigma^\top K\boldsymbol\sigma}. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Independent coins have $\mathbb{E}[\sigma_i\sigma_j] = 0$ for $i \ne j$, while $\sigma_i^2 = 1$. So only the diagonal of $K$ survives:
#
# $$\mathbb{E}_\sigma[\boldsymbol\sigma^\top K\boldsymbol\sigma] = \sum_i K_{ii} \le NR^2.$$
#
# A variance is never negative, so $\mathbb{E}[Z] \le \sqrt{\mathbb{E}[Z^2]}$ for any $Z$. With $Z = \sqrt{\boldsymbol\sigma^\top K\boldsymbol\sigma}$,
#
# $$\mathcal{R}_S \le \frac BN\sqrt{NR^2} = \frac{RB}{\sqrt N}.$$
#
# Hence $\mathbb{E}[G] \le 2RB/\sqrt N$, and step 1 completes the proof. ∎

# %% [markdown] slideshow={"slide_type": "fragment"}
# **This is why the dimension does not matter.** $N$ steps of length $R$, each with a random sign, end about $R\sqrt N$ from the start, in a space of any dimension.

# %% [markdown]
# ### Checking the steps
#
# We check step 4 first, with $B = 1$ and 200 points. The values of $\gamma$ take the Gram matrix from nearly all ones to nearly the identity.

# %%
X_200 = draw(200, seed=0)[0]
coins = np.random.RandomState(0).choice([-1, 1], (2000, 200))
for gamma in (0.01, 1, 10_000):
    K = kernels.RBF(gamma)(X_200, X_200)
    complexity = np.sqrt(np.sum((coins @ K) * coins, axis=1)).mean() / 200
    print(f"γ = {gamma:<6} complexity {complexity:.4f}, RB/√N = {1 / np.sqrt(200):.4f}")
    assert 0.78 < complexity * np.sqrt(200) < 1.001  # guard

# %% [markdown]
# Step 4 gives away little. (These are means over 2,000 tosses of the coins.) The other steps contain suprema with no formula, so we check them on a family small enough to search: the plain dot product in the plane, with 200 weight vectors that fill the disk of radius $B = 2$. The distribution picks one of 2,000 fresh points, scaled to length $R = 1$, so we know $L_{\text{true}}$ exactly. We average over 1,000 training sets with $N = 50$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What each step costs
#
# Here is each quantity of the proof, measured for linear models with $R = 1$, $B = 2$ and $N = 50$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Measure each quantity of the proof by searching a small family, and draw them
directions = X_fresh[:2000] / np.linalg.norm(X_fresh[:2000], axis=1, keepdims=True)
turns = np.linspace(0, 2 * np.pi, 50, endpoint=False)
family = np.vstack([length * np.column_stack([np.cos(turns), np.sin(turns)]) for length in (0.5, 1, 1.5, 2)])
family_scores = directions @ family.T
family_losses = np.clip(1 - y_fresh[:2000, None] * family_scores, 0, 1)
family_risks = family_losses.mean(axis=0)


def one_trial(random):
    S, ghost, sigma = *random.randint(2000, size=(2, 50)), random.choice([-1, 1], 50)
    training = family_losses[S].mean(axis=0)
    return [np.max(each) for each in (family_risks - training, family_losses[ghost].mean(axis=0) - training,
                                      2 * sigma @ family_losses[S] / 50, 2 * sigma @ family_scores[S] / 50)]


trials = np.array([one_trial(np.random.RandomState(seed)) for seed in range(1000)])
chain = [*trials.mean(axis=0), 2 * 2 / np.sqrt(50)]
(ax,) = plots.panels(1, 6.4, 2.7)
stages = ["mean of the largest gap G", "with a ghost sample (step 2)", "with coins (step 2)", "without the ramp (step 3)", "2RB/√N (step 4)"]
ax.bar_label(ax.barh(stages, chain, color=[plots.GREEN] + 4 * [plots.PURPLE]), fmt="%.2f", padding=3)
ax.invert_yaxis()
ax.grid(False)
ax.set(xlim=(0, 0.65), xlabel="ramp loss", title="Every step of the proof gives something away");
assert (np.diff(chain) > 0).all() and np.diff(chain).argmax() == 2  # guard
assert trials[:, 0].max() < chain[0] + np.sqrt(np.log(20) / 100)  # guard

# %% [markdown]
# Each bar is at least as long as the one above it, as the proof says. The bar with coins is step 2's last line, with its factor of 2. Here contraction loses the most. It treats the ramp as if its slope were 1 everywhere, when much of it is flat.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. The bound on a real SVM
#
# A trained SVM breaks two of the theorem's conditions. It has a bias term, and we learn its $\lVert\mathbf{w}\rVert$ only after seeing the data.
#
# **The bias term.** Append a constant feature 1 to $\phi(\mathbf{x})$, with weight $b$. The scores stay the same. For the RBF kernel, $R$ becomes $\sqrt2$, and the weights have length $\sqrt{\boldsymbol\alpha^\top K\boldsymbol\alpha + b^2}$.

# %% [markdown]
# The SVM did not penalize $b$, but that does not matter. The theorem covers every model in the family, however it was found.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **The limit.** Fix the list $B = 1, 2, \dots, 20$ beforehand, and give each $p/20$. By the union bound all 20 statements hold at once, so we may use the best. To put a model under a limit $B$, we rescale its weights to that length, which changes no prediction.

# %% [markdown]
# Rescaling does change the ramp loss. A small $B$ shrinks the scores, and so raises $L_{\text{train}}$, while a large $B$ raises the complexity term. This is lecture 02's structural risk minimization.

# %%
def margin_bound(f, X, y, p=0.05):
    N, R, limits = len(y), np.sqrt(2), np.arange(1, 21)
    length = np.sqrt(f.squared_norm + f.b**2)  # squared_norm is αᵀKα
    yf = y * f(X) / length  # for weights of length 1
    ramp = np.array([np.clip(1 - B * yf, 0, 1).mean() for B in limits])
    confidence = np.sqrt(np.log(len(limits) / p) / (2 * N))
    return np.min(ramp + 2 * R * limits / np.sqrt(N) + confidence)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** We train two RBF SVMs on 1,600 points. One gets the moons' labels. The other gets coin flips, and a kernel narrow enough to fit them. Can we tell, from the training set alone, which will generalize?
#
# <details><summary>Answer</summary>
#
# Not by the training error, which favors the coin flips. But fitting noise takes very long weights, and the bound sees that. It promises an error below one half for the first model, and nothing for the second.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Train on the true labels and on coin flips, and print a table
X, y = draw(1600, seed=1600)
flips = np.random.RandomState(1).choice([-1, 1], 11_600)
print(f"{'':30}{'training error':>15}{'‖w‖':>7}{'bound':>7}{'true error':>12}")
for name, gamma, C, labels, fresh_labels in [("moons", 2, 0.1, y, y_fresh), ("coin flips", 3000, 10, flips[:1600], flips[1600:])]:
    f = solvers.train(kernels.RBF(gamma), X, labels, C)
    print(f"{f'{name}, γ = {gamma}, C = {C}':30}{error(f, X, labels):15.1%}{np.sqrt(f.squared_norm):7.1f}"
          f"{margin_bound(f, X, labels):7.2f}{error(f, X_fresh, fresh_labels):12.1%}")
    assert (margin_bound(f, X, labels) < 0.5) == (name == "moons") == (error(f, X, labels) > 0.05)  # guard
    assert name == "moons" or margin_bound(f, X, labels) > 1  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# That answers our opening question. An RBF SVM *can* fit any labels, but to fit noise with a margin it needs long weights. When weights much shorter than $\sqrt N$ give a small ramp loss, that is very unlikely to be luck, and the error on new points will be small too.

# %% [markdown]
# How good is the promise? On the left below we vary $N$, at $\gamma = 2$. On the right we try nine values of $\gamma$ on the same 1,600 points. Each $\gamma$ is another family, so each gets $p/9$, and then we may choose among them. Choosing $C$ would cost nothing, since it does not change the family. Throughout, $C = 0.1$ and $p = 0.05$.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the margin bound against the errors, as N and γ vary
def measure_rbf(X, y, gamma, p):
    f = solvers.train(kernels.RBF(gamma), X, y, C=0.1)
    return error(f, X, y), error(f, X_fresh, y_fresh), margin_bound(f, X, y, p)


gammas = np.logspace(-2, 2, 9)
by_size = np.array([measure_rbf(*draw(N, seed=N), 2, 0.05) for N in sizes])
by_gamma = np.array([measure_rbf(X, y, gamma, 0.05 / 9) for gamma in gammas])
left, right = plots.panels(2, 4.4, 3.3)
draw_errors(left, sizes, *by_size.T, "margin bound")
draw_errors(right, gammas, *by_gamma.T, "margin bound")
left.set(xlabel="training examples N", title=f"N = 6,400: error {by_size[-1, 1]:.2f}, bound {by_size[-1, 2]:.2f}")
right.set(xlabel="γ", title=f"The bound is lowest at γ = {gammas[by_gamma[:, 2].argmin()]:.2g}");
assert by_size[0, 2] > 1 and 3.5 < by_size[-1, 2] / by_size[-1, 1] < 4.5 and by_size[4, 2] > 0.5 > by_size[5, 2]  # guard
assert by_gamma[by_gamma[:, 2].argmin(), 1] < by_gamma[:, 1].min() + 0.015  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# This bound says something about the RBF, which the VC bound could not. But it is loose: at $N = 6{,}400$, it is about four times the true error.

# %% [markdown]
# With 50 examples it exceeds 1, and it takes more than 800 to beat guessing. Part of the excess is the complexity term, which must hold for every distribution. The rest is the ramp loss, which is positive even for correct points inside the margin.
#
# The bound's shape is more useful than its value. On the right it rises at both ends, and the $\gamma$ that it prefers has a true error within 1.5 percentage points of the best. That is what happened on this data, and no theorem says that it must.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Counting support vectors
#
# There is a second reason why an SVM generalizes, and it needs no $R$ or $B$. Only the support vectors appear in the model's score.
#
# Leave out example $i$, train on the other $N - 1$ with the same kernel and $C$, and test on example $i$. Do this for every $i$. The share of mistakes is the **leave-one-out error**, $L_{\text{loo}}$.

# %%
def left_out_mistakes(K, y, C):
    wrong = np.zeros(len(y), dtype=bool)
    for i in range(len(y)):
        rest = np.arange(len(y)) != i
        alpha, b, *_ = solvers.solve_svm(K[rest][:, rest], y[rest], C)
        wrong[i] = y[i] * (K[i, rest] @ alpha + b) <= 0
    return wrong

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Which examples can be mistakes when they are left out?
#
# <details><summary>Answer</summary>
#
# Only support vectors. Any other example is classified correctly, and the model is still optimal without it.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Mark the support vectors, and the examples that are wrong when left out
X_60, y_60 = draw(60, seed=4)
svm = solvers.train(kernels.RBF(1.0), X_60, y_60, C=3)
missed = left_out_mistakes(svm.kernel(X_60, X_60), y_60, C=3)
ax = plots.boundary(svm, X_60, y_60, margin=None, support=False, limits=window,
                    title=f"{missed.sum()} mistakes, all among the {len(svm.support)} support vectors")
ax.plot(*X_60[svm.support].T, "o", color=plots.INK, fillstyle="none", ms=11, label="support vector")
ax.plot(*X_60[missed].T, "x", color=plots.RED, ms=12, mew=2, label="wrong when left out")
plots.legend(ax);
assert missed.any() and svm.alpha[missed].all()  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# > **The leave-one-out bound.** Fix the kernel and $C$, and draw the examples independently from one distribution. Let $N_{\text{SV}}$ be the number of support vectors of the SVM trained on $N$ examples. Then the SVM trained on $N - 1$ examples has
# >
# > $$\mathbb{E}[\text{true error}] = \mathbb{E}[L_{\text{loo}}] \le \frac{\mathbb{E}[N_{\text{SV}}]}{N}.$$
#
# The expectations are over training sets.

# %% [markdown]
# Two conventions make the statement exact. When a whole interval of $b$ is optimal, the SVM takes its midpoint, as our solver does. And if $\mathbf{w} = \mathbf{0}$, as when the sample has only one class, we count all $N$ examples as support vectors. Problem 5 shows why.

# %% [markdown] slideshow={"slide_type": "slide"}
# **The equality.** The model trained without example $i$ has never seen it, so example $i$ is a fair test of that model. The chance of a mistake there is the expected true error after training on $N - 1$ examples. $L_{\text{loo}}$ is the mean of $N$ such tests, and so has that same expectation.

# %% [markdown]
# The $N$ tests are not independent, since their training sets overlap. But the expectation of a sum is the sum of the expectations, with or without independence.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **The inequality.** Let $\alpha_i = 0$, so that $y_i f(\mathbf{x}_i) \ge 1$. Without example $i$, the other $\alpha_j$ still meet the optimality conditions, so the same $\mathbf{w}$ and $b$ are still optimal. If training returns that optimum, example $i$ is still classified correctly. Then only support vectors can be mistakes, and $L_{\text{loo}} \le N_{\text{SV}}/N$.

# %% [markdown]
# Will training return that optimum? It returns the same $\mathbf{w}$. If two optima had different weights, their average would have no more hinge loss than their mean, and a strictly smaller penalty, so it would beat both.
#
# The bias term can change, however. With no free support vector, a whole interval of $b$ can be optimal (lecture 03, section 6). Removing example $i$ can lengthen that interval, and move its midpoint. It never moves far enough to cause a mistake, and that completes the proof.
#
# <details><summary>Proof that the new midpoint still classifies example <i>i</i> correctly</summary>
#
# Write $s_j = \langle\mathbf{w}, \phi(\mathbf{x}_j)\rangle$ for a score without its bias term. Let $y_i = +1$; for $y_i = -1$, change the sign of every label and score. By our convention we need only consider $\mathbf{w} \ne \mathbf{0}$.
#
# **Some negative support vector $k$ has $s_k < s_i$.** We have $\sum_j \alpha_j s_j = \lVert\mathbf{w}\rVert^2 > 0$. Since $\sum_j \alpha_j = 0$, the two classes carry the same total $\lvert\alpha_j\rvert$. So the weighted mean of $s$ is larger over the positive support vectors than over the negative ones, and some positive $j$ and negative $k$ have $s_k < s_j$. A support vector has $yf \le 1$, so $s_j + b \le 1 \le s_i + b$. Hence $s_k < s_j \le s_i$.
#
# **Every optimal $b'$ has $s_k + b' \ge -1$.** Put $u_j = 1 - y_j(s_j + b')$. Since $0 \le \lvert\alpha_j\rvert \le C$, the hinge losses of the remaining examples satisfy
#
# $$C\sum_{j \ne i} \max(0, u_j) \ge \sum_{j \ne i} \lvert\alpha_j\rvert\,u_j,$$
#
# term by term. The right side does not depend on $b'$, whose coefficient is $-\sum_j \alpha_j = 0$. At $b' = b$, the optimality conditions make every term an equality: $u_j > 0$ only where $\lvert\alpha_j\rvert = C$, and $u_j < 0$ only where $\alpha_j = 0$. So the right side is the least possible value of the left, and any optimal $b'$ must make every term an equality too. As $\alpha_k \ne 0$, that rules out $u_k < 0$. With $y_k = -1$, $u_k \ge 0$ says that $s_k + b' \ge -1$.
#
# **The midpoint.** At the lower end of the new interval, example $i$ scores $s_i + b' > s_k + b' \ge -1$. The upper end is at least the old $b$, so there it scores at least 1. At the midpoint its score is the mean of those two, which is positive. ∎
#
# </details>
#
# To test a statement about expectations, we must average. For each $C$ we draw 20 training sets with $N = 40$, at $\gamma = 1$. The true error is that of the model trained on the first 39 examples.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the three means of the theorem against C, with two standard errors
def three_numbers(C, seed):
    X, y = draw(40, seed)
    k = kernels.RBF(1.0)
    wrong, f = left_out_mistakes(k(X, X), y, C), solvers.train(k, X, y, C)
    assert f.squared_norm > 1e-6 and f.alpha[wrong].all()  # guard
    shorter = solvers.train(k, X[:-1], y[:-1], C)
    return len(f.support) / 40, error(shorter, X_fresh[:3000], y_fresh[:3000]), wrong.mean()


Cs = [0.1, 1, 10, 100, 1000]
runs = np.array([[three_numbers(C, seed) for seed in range(20)] for C in Cs])
means, margins = runs.mean(axis=1).T, 2 * runs.std(axis=1, ddof=1).T / np.sqrt(20)
(ax,) = plots.panels(1, 7.2, 3.3)
looks = [("share of support vectors", plots.PURPLE, "s-"), ("true error", plots.GREEN, "o-"), ("leave-one-out error", plots.RED, "x--")]
for mean, margin, (name, color, style) in zip(means, margins, looks, strict=True):
    ax.errorbar(Cs, mean, margin, fmt=style, color=color, ms=5, lw=1.5, capsize=3, label=name)
ax.set(xscale="log", xlabel="C", ylabel="mean of 20 training sets", ylim=(0, 1.02), title="Both errors stay below the share of support vectors")
plots.legend(ax);
assert (abs(means[1] - means[2]) < np.hypot(margins[1], margins[2])).all() and (np.diff(means[0]) < 0).all()  # guard
assert means[1, -1] > means[1, 1:3].max() + 0.02 and means[0, 0] > 0.85  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The two errors agree, and the bound lies above them. But it keeps falling as $C$ grows, while the true error turns upward.

# %% [markdown]
# The bars show two standard errors of each mean. At a small $C$, nearly every example is inside the margin, and the bound says almost nothing. At a large $C$ it is much closer, but choosing $C$ by it would overfit.
#
# Remember also what it bounds: an *average* over training sets. It does not say that your one SVM, with 30% support vectors, has an error below 30% with high probability. And more data cannot bring it to 0 when the classes overlap, because every training mistake is a support vector.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. What the bounds are for
#
# | Bound | What must be small | What it covers |
# |---|---|---|
# | Union | $\ln M / N$ | All $M$ models, with probability $1 - p$ |
# | VC | $h / N$ | The whole family, with probability $1 - p$ |
# | Margin | $R^2B^2 / N$ | All short weights, with probability $1 - p$ |
# | Leave-one-out | $N_{\text{SV}} / N$ | The trained SVM, on average |
#
# The last two never mention the number of features.

# %% [markdown]
# The margin bound explains the SVM's objective. The hinge loss is at least the ramp loss, so the bound is small when the hinge losses and $\lVert\mathbf{w}\rVert$ are both small. Those are the objective's two terms, and $C$ sets the balance between them.
#
# It does not say that an SVM always works. Whether short weights *can* fit the data depends on whether the kernel suits the problem. If it does not, the training loss stays high, and the bound truthfully promises nothing.

# %% [markdown] slideshow={"slide_type": "fragment"}
# To learn how good one model is, use a test set. It is the case $M = 1$: with 1,000 test points and $p = 0.05$, the true error is at most the test error plus $\sqrt{\ln(20)/2000} \approx 0.04$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Squared error is noise, plus squared bias, plus variance. A penalty on $\lVert\mathbf{w}\rVert$ trades variance for bias.
# - A trained model was chosen for its luck too, so a bound must cover the whole family.
# - Linear models have VC dimension $d + 1$. RBF models shatter sets of every size, but need long weights to do it with a margin.
# - Short weights keep the ramp loss's gap below about $2RB/\sqrt N$, in any dimension.
# - On average, the error is at most the share of support vectors.
# - The bounds are loose. They tell you what to keep small, and a test set tells you the error.

# %% [markdown]
# ## Problems
#
# **1. Shrinking on purpose.** You have $N$ independent measurements of a number $g$, each with noise of mean 0 and variance $v$. You predict $c$ times their mean. Find the squared bias and the variance, and the $c$ that minimizes their sum. Evaluate that $c$ for $g = 1$, $v = 4$ and $N = 4$.
#
# <details><summary>Hint</summary>
#
# Find the expectation and the variance of the mean of the $N$ measurements first. Multiplying by $c$ multiplies the one by $c$ and the other by $c^2$. Section 1 defines the bias.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({"The best $c$ for $g = 1$, $v = 4$ and $N = 4$": 1 / 2})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The mean of the measurements has expectation $g$ and variance $v/N$. So the squared bias is $(1 - c)^2g^2$, and the variance is $c^2v/N$. The derivative of their sum is zero at
#
# $$c = \frac{g^2}{g^2 + v/N}.$$
#
# This is below 1 whenever there is noise. In the example $c = \tfrac12$, and the sum is $\tfrac14 + \tfrac14 = \tfrac12$. The unbiased choice $c = 1$ gives 1, twice as much. Accepting some bias can lower the error, which is why we regularize.
#
# </details>

# %% [markdown]
# **2. Rectangles.** A model says $+1$ inside a rectangle whose sides are parallel to the axes, and $-1$ outside it. Find the VC dimension of this family.
#
# <details><summary>Hint</summary>
#
# As in section 3, you need one set that is shattered, and a reason why no larger set is. For both, think about the smallest rectangle around the positive points, and which points decide where its sides lie.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({"The VC dimension": 4})

# %% [markdown]
# <details><summary>Solution</summary>
#
# It is 4. Take the points $(\pm1, 0)$ and $(0, \pm1)$. Each is the only extreme point in its direction, so the smallest rectangle around any subset of them, enlarged a little, holds none of the others. For the empty subset, use a rectangle far away. So these four are shattered.
#
# Given any five points, choose a leftmost, a rightmost, a lowest and a highest. That is at most four points: label them $+1$, and the rest $-1$. A rectangle that holds the chosen points holds all five, so this labeling cannot be made.
#
# </details>

# %% [markdown]
# **3. Shattering with a margin.** Suppose that $N$ points with $\lVert\phi(\mathbf{x})\rVert \le R$ can be given every labeling with all $y_i f(\mathbf{x}_i) \ge 1$, by models with $\lVert\mathbf{w}\rVert \le B$ and no bias term. Use step 4 to show that $N \le R^2B^2$. Can the RBF kernel reach this limit?
#
# <details><summary>Hint</summary>
#
# Take the coins $\sigma_i$ as the labels, and see how large that makes the Rademacher complexity of section 4. For the RBF, place the points so far apart that $K$ is nearly the identity.
#
# </details>
#
# <details><summary>Solution</summary>
#
# For every choice of the coins, some model has all $\sigma_i f(\mathbf{x}_i) \ge 1$. So the Rademacher complexity on these points is at least 1. By step 4 it is at most $RB/\sqrt N$, and so $N \le R^2B^2$.
#
# The RBF comes as close as we like. For points far apart, $K$ approaches the identity. Then $\boldsymbol\alpha = K^{-1}\mathbf{y}$ gives every $y_i f(\mathbf{x}_i) = 1$, and $\lVert\mathbf{w}\rVert^2 = \mathbf{y}^\top K^{-1}\mathbf{y}$ approaches $N$. So $R^2B^2$ plays the part of the VC dimension. With the margin distance $\rho = 1/B$, it is also the $(R/\rho)^2$ of the perceptron's mistake bound.
#
# </details>

# %% [markdown]
# **4. No largest limit.** Our list of limits stopped at 20. Give a version of the margin bound that holds for all of $B = 1, 2, 3, \dots$ at once. What is its last term for $B = 4$, $N = 1{,}600$ and $p = 0.05$?
#
# <details><summary>Hint</summary>
#
# The union bound of section 2 works with unequal shares of $p$ too. Look for infinitely many positive shares, one for each $B$, that add up to $p$. More than one choice will do.
#
# </details>
#
# <details><summary>Solution</summary>
#
# The union bound does not need equal shares, only shares that add up to $p$. Give the limit $B$ the share $p/(B(B + 1))$. Since $1/(B(B + 1)) = 1/B - 1/(B + 1)$, these add up to $p$. The last term becomes
#
# $$\sqrt{\frac{\ln\big(B(B + 1)/p\big)}{2N}}.$$
#
# For $B = 4$ it is $\sqrt{\ln(400)/3200} \approx 0.043$, just as with our list of 20. Other shares are right too, and give other values: $p/2^B$ gives $\sqrt{\ln(320)/3200} \approx 0.042$. With $R = \sqrt2$, the term $2RB/\sqrt N \approx 0.283$ is far larger. So choosing the limit after training loosens the bound only a little.
#
# </details>

# %% [markdown]
# **5. When the weights vanish.** Five examples lie at the very same point, three labeled $+1$ and two $-1$. Find $\mathbf{w}$, $b$ and an optimal $\boldsymbol\alpha$ with only four support vectors. What is the leave-one-out error, if a score of 0 is a mistake?
#
# <details><summary>Hint</summary>
#
# Use $\sum_i \alpha_i = 0$ to find $\mathbf{w}$, and then minimize the total hinge loss over $b$ alone. Repeat with one example of each class left out in turn. If a whole interval of $b$ is optimal, section 6 takes its midpoint.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"$b$": 1, "The leave-one-out error, as a share": 1})

# %% [markdown]
# <details><summary>Solution</summary>
#
# All the $\phi(\mathbf{x}_i)$ are equal and $\sum_i \alpha_i = 0$, so $\mathbf{w} = \mathbf{0}$. Between $-1$ and $1$, the hinge losses add up to $3(1 - b) + 2(1 + b) = 5 - b$, and beyond 1 they rise. So $b = 1$. The negatives are violators, with $\alpha_i = -C$. The positives are on the margin, and may share $2C$ as $(C, C, 0)$.
#
# Without a negative example, $b$ is still 1, which is a mistake. Without a positive one the classes tie, every $b$ from $-1$ to $1$ is optimal, and the midpoint 0 is a mistake too. So $L_{\text{loo}} = 1$, which exceeds $\tfrac45$. That is why the theorem counts every example when $\mathbf{w} = \mathbf{0}$.
#
# </details>

# %% [markdown]
# **6. The narrowest kernel.** Let $\gamma \to \infty$ on $N$ distinct points, half in each class, with $C \ge 1$. Then $K = I$, $\boldsymbol\alpha = \mathbf{y}$ and $b = 0$, and the training error is 0. What do the two bounds for the SVM say? Use $R = 1$ and no bias term.
#
# <details><summary>Hint</summary>
#
# For section 6's bound, count the nonzero $\alpha_i$. For the margin bound, find $\lVert\mathbf{w}\rVert$, rescale the weights to a length $B$ as in section 5, and work out what $yf$ becomes.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 6. Run it unopened: its code holds the answers
answer_box({"The leave-one-out bound, as a share": 1})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Every example is a support vector, so the leave-one-out bound is 1.
#
# The weights have length $\sqrt N$. Rescaled to a length $B \le \sqrt N$, they give every example $yf = B/\sqrt N$. The ramp loss and $2RB/\sqrt N$ then add up to $1 + B/\sqrt N$. For a larger $B$, the second term alone exceeds 2. So the margin bound is above 1 for every $B$.
#
# Neither promises anything, and both are right: every new point scores 0, so this model has learned nothing.
#
# </details>

# %%
tied = solvers.solve_svm(np.ones((5, 5)), [1, 1, 1, -1, -1], 1)  # guard
assert np.isclose(tied.b, 1) and left_out_mistakes(np.ones((5, 5)), np.array([1, 1, 1, -1, -1]), 1).all()  # guard
assert np.allclose(solvers.solve_svm(np.eye(4), [1, 1, -1, -1], 2).alpha, [1, 1, -1, -1])  # guard
assert np.allclose(np.sqrt([np.log(400) / 3200, 8 * 16 / 1600, np.log(20) / 2000]), [0.043, 0.283, 0.039], atol=5e-4)  # guard

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("13")

# %% [markdown]
# ## Next
#
# In [assignment 8](assignments/a8_generalization.ipynb) you split a classifier's error into bias and variance, measure the complexity of another family of models, and find the leave-one-out error with few refits.
#
# The bounds are too loose to choose $C$ and $\gamma$ reliably. [Lecture 08](08_svms_in_practice.ipynb) chooses them by cross-validation, a cheaper relative of leave-one-out, and puts the SVM to work on real data.
