# %% [markdown] slideshow={"slide_type": "slide"}
# # 09 · Large data
#
# A kernel SVM compares every example with every other. What do you do when there are a million of them?

# %% [markdown]
# **You will learn to** estimate what an SVM will cost, train a linear one on data that never fits in memory, and replace a kernel by a few hundred explicit features.
#
# **Before you start,** know the $\lambda$ form and its one-example step from [lecture 03](03_linear_svm.ipynb), eigenvalues from [lecture 06](06_kernels.ipynb), the kernel SVM from [lecture 07](07_kernel_svm.ipynb), and pipelines from [lecture 08](08_svms_in_practice.ipynb). Section 5 also uses expectation and variance ([refresher](reference/refresher.ipynb), section 5), and one integration by parts. All the data is synthetic.
#
# **Time:** about 90 minutes, and 50 more for the five problems. For two sittings, take sections 1 to 4, which train a linear SVM cheaply, and then 5 to 8, which bring back the kernel.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from time import perf_counter

import numpy as np
from scipy.stats import sem
from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline

from course_lib import (
    KernelSVM,
    LinearSVM,
    NystromFeatures,
    RandomFourierFeatures,
    StochasticSVM,
    answer_box,
    datasets,
    kernels,
    labs,
    losses,
    plots,
    show_source,
    solvers,
)

plots.use_style()

# %% [markdown]
# ## 1. How the cost grows
#
# The cheapest way to handle large data is to train on a sample. Try that first, though it is not always enough.

# %% [markdown] slideshow={"slide_type": "slide"}
# Some patterns need many examples. Here is a checkerboard of 36 squares, with 5% of the labels flipped at random.

# %% tags=["hide-input"]
# Define checkerboard(n, seed), which returns n points and their labels
def checkerboard(n, seed):
    random = np.random.RandomState(seed)
    X = random.uniform(-3, 3, (n, 2))
    flips = np.where(random.uniform(size=n) < 0.05, -1, 1)
    return X, flips * np.sign(np.sin(np.pi * X).prod(axis=1))

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw 500 examples
board_test, rbf = checkerboard(5000, seed=1), kernels.RBF(gamma=2.0)
window = plots.Limits((-3, 3), (-3, 3))
ax = plots.points(*checkerboard(500, seed=0), plots.panels(1, 4.6, 3.6)[0], limits=window, title="500 examples")
ax.grid(color=plots.GRAY)

# %% [markdown]
# With 500 examples, you need the grid lines to see the squares. Nothing can predict the flips, so the best possible test error is about 5%.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# We fit the RBF SVM with $\gamma = 2$ and $C = 1$, doubling the number of examples $N$ each time.
#
# **Predict.** The board stays the same. Once the SVM has found its squares, does the number of support vectors level off?
#
# <details><summary>Answer</summary>
#
# No. Every flipped label that the SVM rightly ignores is a violator, and every violator is a support vector. That alone is about 5% of $N$, however large $N$ gets.
#
# </details>

# %% tags=["hide-input", "varies"]
# Fit and time an RBF SVM at each size
sizes, svms, seconds = 250 * 2 ** np.arange(7), {}, []
KernelSVM(rbf).fit(*checkerboard(50, seed=0))  # the first fit also loads code, so do not time it
for n in sizes:
    began = perf_counter()
    svms[n] = KernelSVM(rbf, C=1, progress=False).fit(*checkerboard(n, seed=0))
    seconds.append(perf_counter() - began)

# %% slideshow={"slide_type": "slide"} tags=["hide-input", "varies"]
# Print the test error, the support vectors and the Gram matrix's size
print("     N  test error  support vectors  Gram matrix")
for n, svm in svms.items():
    print(f"{n:6,}{1 - svm.score(*board_test):12.1%}{len(svm.support_):17,}{8 * n**2 / 1e6:10,.1f} MB")
counts = np.array([len(svm.support_) for svm in svms.values()])
assert 1.7 < counts[-1] / counts[-2] < 1.8 and round(counts[-1], -2) == 5700  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The error keeps falling, so the extra examples are worth having. But the Gram matrix has $N^2$ entries of 8 bytes each: 2 GB at $N = 16{,}000$, and 8,000 GB at a million.

# %% [markdown]
# Lecture 03's exact solver stores a whole row of that matrix for every support vector. It also solves a system with an equation for each example on the margin, at a cost that grows as the cube of their number.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Working sets
#
# Above 1,000 examples, `KernelSVM` changes from the exact solver to a **working-set** method. It picks a few hundred examples, favoring those that most violate the optimality conditions. It improves their $\alpha_i$ while all the others stay fixed, which needs only their own small Gram matrix.
#
# Then it updates the scores, computing kernel values as it goes and keeping only a limited store of them, and picks again.

# %% [markdown]
# It stops when the conditions (lecture 07, section 4) nearly hold and the duality gap is below 0.1% of the objective. The small problems are mostly solved by SMO, the subject of the optional [lecture 04](04_duality_and_smo.ipynb).

# %% [markdown] slideshow={"slide_type": "slide"}
# A working set saves memory, but does it save time? On these logarithmic axes, a cost proportional to $N^p$ is a line of slope $p$.

# %% slideshow={"slide_type": "-"} tags=["hide-input", "varies"]
# Draw the number of support vectors and the time against N
left, right = plots.panels(2, 4.6, 3.1)
for ax, values, p, name in (left, counts, 1, "support vectors"), (right, seconds, 2, "seconds to fit"):
    ax.loglog(sizes[:3], values[:3], "s:", color=plots.PURPLE, label="exact solver")
    ax.loglog(sizes[3:], values[3:], "o-", color=plots.GREEN, label="working set")
    ax.loglog(sizes[2:], values[-1] * (sizes[2:] / sizes[-1]) ** p, "--", color=plots.GRAY, label=f"slope {p}")
    ax.set(xlabel="training examples N", ylabel=name, xticks=sizes[::2], xticklabels=[f"{N:,}" for N in sizes[::2]])
    ax.minorticks_off()
    ax.legend()
left.set(title="The model keeps growing", yticks=[200, 1000, 5000], yticklabels=["200", "1,000", "5,000"])
right.set(title="So does the training time");

# %% [markdown]
# On the left, the last doubling of $N$ multiplies the number of support vectors, $|S|$, by about 1.7. The flips alone keep $|S|$ above a fixed share of $N$, so that factor must approach 2, which is a slope of 1. Each prediction costs $|S|$ kernel values.
#
# The times on the right depend on your machine, and the short ones are noisy. At these sizes, the slope for the working set is usually below 2. Counting kernel values shows what happens at larger sizes.

# %% [markdown] slideshow={"slide_type": "slide"}
# Merely to check a solution, we need every example's score, which takes a kernel value for each example and each support vector. That is about 90 million at $N = 16{,}000$, and in the end it grows as $N^2$: ten times the data, a hundred times the work.

# %% [markdown] slideshow={"slide_type": "fragment"}
# So an exact kernel SVM can handle tens of thousands of examples. For millions, we want a method whose cost for each example stays fixed. We start with a cheap way to train a linear SVM, and then make the kernel SVM linear.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Stochastic descent
#
# A linear SVM's score is $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$, however large $N$ is. In the $\lambda$ form, its objective is a mean of one cost for each example $\mathbf{x}_i$, with label $y_i = \pm1$:
#
# $$\begin{aligned} J(\mathbf{w}, b) &= \frac1N\sum_{i=1}^N J_i(\mathbf{w}, b), \\ J_i &= \tfrac{\lambda}{2}\lVert\mathbf{w}\rVert^2 + \max\bigl(0,\, 1 - y_i f(\mathbf{x}_i)\bigr). \end{aligned}$$
#
# This $J$ is $\lambda$ times our usual objective with $C = 1/(N\lambda)$, so it has the same minimizer.

# %% [markdown]
# With up to 1,000 features, `LinearSVM` finds that minimizer without a Gram matrix, at about $Nd^2$ operations a step. But it needs all the data in memory at once.

# %% [markdown]
# We take $\lambda = 0.01$ and 10,000 points from two overlapping clouds.

# %%
X, y = datasets.blobs(10_000, noise=1.0, seed=0)
X_test, y_test = datasets.blobs(10_000, noise=1.0, seed=1)
N, lam = len(X), 0.01
exact = LinearSVM(C=1 / (N * lam)).fit(X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Full descent** reads all $N$ examples to take one step. **Stochastic descent** picks one example $i$ at random and steps against the subgradient of $J_i$ alone. With the rate $\eta_t$ at step $t$, and $v_i = 1$ if $y_i f(\mathbf{x}_i) < 1$ and 0 otherwise,
#
# $$\begin{aligned} \mathbf{w} &\leftarrow (1 - \eta_t\lambda)\,\mathbf{w} + \eta_t\,v_i y_i\mathbf{x}_i, \\ b &\leftarrow b + \eta_t\,v_i y_i. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Why is a step on one example any good? Each $i$ has probability $1/N$, so the expected subgradient is
#
# $$\mathbb{E}\bigl[\nabla J_i\bigr] = \frac1N\sum_{i=1}^N \nabla J_i = \nabla J.$$
#
# The stochastic step is the full step plus noise that averages to zero, and it costs $N$ times less.

# %% [markdown]
# To check, we take that step, which is lecture 03's `hinge_step`, from the same start with each example in turn, and average the results.

# %% tags=["hide-input"]
# Compare the mean of the one-example steps with the full step
w, b = np.array([0.5, -0.2]), 0.1
each = [solvers.hinge_step(w, b, X[i], y[i], 0.1, lam)[0] for i in range(N)]
full = w - 0.1 * lam * solvers.linear_subgradient(w, b, X, y, exact.C)[0]  # J is λ times the C form
assert np.allclose(np.mean(each, axis=0), full)  # guard
print(f"mean of the {N:,} one-example steps: {np.mean(each, axis=0).round(4)}   full step: {full.round(4)}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The rate must shrink
#
# The noise does not fade at the minimum, where the examples still have subgradients that point in different directions. So the rate must shrink, though slowly enough that the steps can still add up to any distance. For a constant $\eta$, we use
#
# $$\eta_t = \frac{\eta}{\sqrt{t} + \eta\lambda t}.$$
#
# At first this is about $\eta/\sqrt{t}$, as in lecture 03, and in the end about $1/(\lambda t)$.

# %% [markdown]
# The rate $1/(\lambda t)$ makes $\mathbf{w}$ an average over the steps (problem 2). Our $\eta_t$ always stays below $1/\lambda$, so the factor $1 - \eta_t\lambda$ never turns negative. The default $\eta = 0.5$ suits features of about unit size. In place of a fresh draw for each step, we read the rows in order; ours are already shuffled.

# %%
show_source(solvers.stochastic_descent)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Stochastic against full descent
#
# A model's **excess** is how far its $J$ lies above the exact minimum, as a fraction of that minimum.
#
# **Predict.** Give both methods $\eta = 0.5$. Full descent reads 10,000 examples for its first step, which brings the excess down to 40%. How many must stochastic descent read to do as well: fewer than a hundred, hundreds, or thousands?
#
# <details><summary>Answer</summary>
#
# Fewer than a hundred: here 50 are more than enough. A handful of examples already shows roughly which way is downhill. Full descent reads thousands more, only to refine the direction of a single step.
#
# </details>

# %% tags=["hide-input"]
# Define the objective J and the excess
def J(w, b):
    return lam / 2 * w @ w + losses.hinge(X @ w + b, y).mean()


minimum = J(exact.w_, exact.b_)


def excess(w, b):
    return J(w, b) / minimum - 1

# %% tags=["hide-input"]
# Run stochastic descent at two rates, and full descent
path, steady = [solvers.stochastic_descent(X[:1], y[:1], lam)], [(np.zeros(2), 0.0)]
for i in range(1, N):
    path.append(solvers.stochastic_descent(X[i : i + 1], y[i : i + 1], lam, start=path[-1]))
    steady.append(solvers.hinge_step(*steady[-1], X[i], y[i], 0.1, lam))
history = solvers.linear_descent(X, y, exact.C, eta=0.5 * lam, steps=30).history  # a rate of 0.5/√t on J

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the last steps, and the excess against the examples read
left, right = plots.panels(2, 4.3, 3.4)
read = np.geomspace(1, N, 80).astype(int)
for states, name, color, style in (steady, "rate 0.1", plots.PURPLE, ":"), (path, "shrinking rate", plots.GREEN, "-"):
    left.plot(*np.array([state[0] for state in states[-3000::5]]).T, style, color=color, lw=1)
    right.loglog(read, [excess(*states[t - 1][:2]) for t in read], style, color=color, label=f"stochastic, {name}")
full_excess = [excess(w, b) for w, b in zip(history.weights[1:], history.b[1:], strict=True)]
right.loglog(N * np.arange(1, 31), full_excess, "s-", color=plots.GRAY, ms=3, label="full descent")
left.plot(*exact.w_, "+", color=plots.INK, ms=12, label="exact minimum")
left.set(title="The last 3,000 steps", xlabel="w₁", ylabel="w₂", aspect="equal")
right.set(title="Progress for the same reading", xlabel="examples read", ylabel="excess")
right.set_yticks([0.001, 0.01, 0.1, 1], ["0.1%", "1%", "10%", "100%"])
right.minorticks_off()
plots.legend(right);

# %% tags=["hide-input"]
# Print the excess of each method
for t in 50, N:
    print(f"stochastic, {t:7,} examples read: excess {excess(*path[t - 1][:2]):.2%}")
for t in 1, 30:
    print(f"full,       {t * N:7,} examples read: excess {full_excess[t - 1]:.2%}")
tuned = solvers.linear_descent(X, y, exact.C, eta=1.0 * lam, steps=1).history
print(f"full, η = 1,{N:7,} examples read: excess {excess(tuned.weights[1], tuned.b[1]):.2%}")
assert excess(*path[-1][:2]) < excess(tuned.weights[1], tuned.b[1]) < 0.01  # guard
assert excess(*path[49][:2]) < round(full_excess[0], 2) == 0.4 and excess(*path[-1][:2]) < 0.001  # guard

# %% [markdown]
# On the left, a constant rate of 0.1 wanders around the minimum forever, while the shrinking rate settles. On the right, stochastic descent is within 0.1% of the minimum by the time full descent takes its first step. The shared rate does not suit full descent: at $\eta = 1$, its first step happens to land within 1%.

# %% [markdown] slideshow={"slide_type": "slide"}
# Whatever its rate, full descent must read every example before it takes a step. Stochastic descent's progress depends on the number of steps, and hardly on $N$.
#
# The stochastic method has two drawbacks. It approaches the exact minimum slowly, especially when $\lambda$ is small. And no duality gap tells you when to stop.

# %% [markdown]
# ## 3. `SGDClassifier`
#
# Our `StochasticSVM` repeats section 2's pass over the rows for several epochs, shuffling before each. SGD, in scikit-learn's name for the method, stands for stochastic gradient descent.

# %% [markdown] slideshow={"slide_type": "slide"}
# `SGDClassifier(loss="hinge")` takes the same step as our `StochasticSVM`. Its argument `alpha` is our $\lambda$, and has nothing to do with our $\alpha_i$. To match a given $C$, pass `alpha=1 / (N * C)`. It is tempting to pass `1 / C`, so we try that too.

# %% [markdown]
# `SGDClassifier`'s steps run in compiled code, at a rate of the form $1/(\lambda(t + t_0))$ for a constant $t_0$. With `tol=None`, it runs all `max_iter` epochs.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Fit the exact SVM, StochasticSVM, and SGDClassifier with each alpha
def sgd(loss, alpha, seed=0):
    return SGDClassifier(loss, alpha=alpha, max_iter=5, tol=None, random_state=seed).fit(X, y)


fits = {
    "LinearSVM, C = 0.01": exact,
    "StochasticSVM": StochasticSVM(lam, epochs=5).fit(X, y),
    "alpha = 1/(NC)": sgd("hinge", 1 / (N * exact.C)),
    "alpha = 1/C (wrong)": sgd("hinge", 1 / exact.C),
}
for name, model in fits.items():
    print(f"{name:20} w = {model.coef_[0].round(2)}  test error {1 - model.score(X_test, y_test):.1%}")
assert all(np.allclose(model.coef_, exact.coef_, atol=0.05) for model in list(fits.values())[:3])  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# The first three nearly agree. The last regularizes $N$ times too much: its weights all but vanish, and it does no better than a coin.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** In `SGDClassifier`, `loss="perceptron"` swaps the hinge for the loss $\max(0, -yf)$. Which $\mathbf{w}$ and $b$ minimize the objective now? Will ten runs, each with its own shuffle, find the same line?
#
# <details><summary>Answer</summary>
#
# The minimum is at $\mathbf{w} = \mathbf{0}$ and $b = 0$, where the loss and the regularizer are both zero. That is no line at all. The weights shrink toward it, and their direction is left to the latest few mistakes, so the runs disagree.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw ten runs with each loss
for loss, ax in zip(["hinge", "perceptron"], plots.panels(2, 4.2, 3.3), strict=True):
    runs = [sgd(loss, lam, seed) for seed in range(10)]
    errors = [1 - run.score(X_test, y_test) for run in runs]
    plots.points(X[:150], y[:150], ax, title=f"{loss} loss\ntest error {min(errors):.1%} to {max(errors):.1%}")
    for run in runs:
        plots.line(run.coef_[0], run.intercept_[0], ax, width=1)
    print(f"{loss:11} largest ‖w‖: {max(np.linalg.norm(run.coef_) for run in runs):.3f}")

# %% [markdown]
# Each panel has ten lines, over a sample of the points. The hinge's lines nearly coincide. That loss asks for $yf \ge 1$, which keeps $\mathbf{w}$ away from zero and gives every run the same line to aim for.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Learning from a stream
#
# Between steps, descent remembers only $\mathbf{w}$, $b$ and $t$. So the data can be a **stream**: it arrives in small **batches**, from a disk or a sensor, and each batch is dropped after use.
#
# `partial_fit` takes one step for each row of a batch and carries on from where it was, whereas `fit` would start again.

# %% [markdown]
# A batch may lack one class, so the first call must name both. This function streams the rows in a given order, in 40 batches, and records the test error after each.

# %%
def stream_errors(model, order):
    errors = []
    for batch in np.split(order, 40):
        model.partial_fit(X[batch], y[batch], classes=[-1, 1])
        errors.append(1 - model.score(X_test, y_test))
    return np.array(errors)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** We stream the same 10,000 examples in batches of 250, twice: shuffled, and with all the negatives first. The objective is a mean, which ignores order. Do the two models end up alike?
#
# <details><summary>Answer</summary>
#
# No. A step points downhill on average only if its example is a fair draw from all the data. In the sorted stream none is, and the model leans toward the class it saw last.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Stream the examples shuffled and sorted, and draw the test errors
ax = plots.panels(1, 7.4, 3.0)[0]
orders = [("shuffled", np.arange(N), plots.GREEN, "-"), ("sorted", np.argsort(y, kind="stable"), plots.PURPLE, "--")]
for name, order, color, style in orders:
    errors = stream_errors(StochasticSVM(lam), order)
    ax.plot(np.arange(250, N + 1, 250), 100 * errors, style, color=color, label=f"{name}: ends at {errors[-1]:.1%}")
ax.set(title="A stream must be shuffled", xlabel="examples read", ylabel="test error (%)", ylim=(0, None))
plots.legend(ax);

# %%
assert stream_errors(StochasticSVM(lam), np.argsort(y, kind="stable"))[-1] > 0.3  # guard
assert stream_errors(StochasticSVM(lam), np.argsort(y, kind="stable")).min() < 0.09  # guard

# %% [markdown]
# The sorted stream passes through a good model soon after the positives begin, and then forgets the negatives. Files are often sorted by class or by date, so shuffle them first. If the features need standardizing, take the means and spreads from an early sample and keep them fixed.
#
# `SGDClassifier` has `partial_fit` too. We give both models the shuffled stream. Since $t$ carries over, our 40 batches should exactly repeat section 2's single pass.

# %% tags=["hide-input"]
# Stream the shuffled examples through both models
ours, theirs = StochasticSVM(lam), SGDClassifier("hinge", alpha=lam, random_state=0)
for model in ours, theirs:
    print(f"{type(model).__name__}: test error {stream_errors(model, np.arange(N))[-1]:.1%}")
print("same w as the single pass:", np.allclose(ours.w_, path[-1].w))
assert np.allclose(ours.w_, path[-1].w)  # guard

# %% [markdown]
# This is a good place to end the first sitting.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Random Fourier features
#
# We can now fit a line to any amount of data, but no line fits a checkerboard. It needs the RBF kernel, whose feature map $\phi$ has infinitely many features. So we look for a map $\mathbf{z}$ to a modest number $D$ of features, such that for any two points
#
# $$\mathbf{z}(\mathbf{a})\cdot\mathbf{z}(\mathbf{b}) \approx k(\mathbf{a}, \mathbf{b}) = \exp(-\gamma\lVert\mathbf{a} - \mathbf{b}\rVert^2).$$
#
# An SVM sees its examples only through inner products, so a linear SVM on $\mathbf{z}$ will imitate the kernel SVM.

# %% [markdown]
# Lecture 06 replaced explicit features by a kernel. Here we go the other way.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The kernel is a mean of waves
#
# Let two points on a line differ by $\Delta$. We average waves $\cos(\omega\Delta)$, whose **frequencies** $\omega$ are Gaussian with mean 0 and variance $2\gamma$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the mean of 5, 50 and 500 random waves
delta, omega = np.linspace(-4, 4, 201), np.random.RandomState(0).normal(0, np.sqrt(2), 500)
waves = np.cos(np.outer(delta, omega))
for D, ax in zip([5, 50, 500], plots.panels(3, 3.0, 2.6), strict=True):
    ax.plot(delta, waves[:, : min(D, 15)], color=plots.GRAY, lw=0.5, alpha=0.4)
    ax.plot(delta, waves[:, :D].mean(axis=1), color=plots.PURPLE, lw=2.5, label="mean of the waves")
    ax.plot(delta, np.exp(-(delta**2)), "--", color=plots.INK, lw=1.3, label="exp(−Δ²)")
    ax.set(title=f"{D} waves", xlabel="Δ", ylabel="cos(ωΔ)")
plots.legend(ax);

# %% [markdown]
# Here $\gamma = 1$, and the gray curves are the first few waves. At $\Delta = 0$ every wave is 1. Farther out, the waves fall out of step and cancel. What remains is the RBF kernel.

# %% [markdown]
# To prove it, note that the Gaussian's density $p(\omega)$ is proportional to $\exp(-\omega^2/(4\gamma))$, so its derivative obeys $\omega\,p(\omega) = -2\gamma\,p'(\omega)$. Call the mean wave
#
# $$g(\Delta) = \mathbb{E}\bigl[\cos(\omega\Delta)\bigr] = \int \cos(\omega\Delta)\,p(\omega)\,d\omega.$$
#
# Differentiate in $\Delta$, substitute for $\omega\,p(\omega)$, and integrate by parts. There is no boundary term, since $p$ vanishes far out:
#
# $$\begin{aligned} g'(\Delta) &= -\int \sin(\omega\Delta)\,\omega\,p(\omega)\,d\omega \\ &= 2\gamma\int \sin(\omega\Delta)\,p'(\omega)\,d\omega \\ &= -2\gamma\Delta\int \cos(\omega\Delta)\,p(\omega)\,d\omega. \end{aligned}$$
#
# So $g' = -2\gamma\Delta\,g$. Then $g(\Delta)\exp(\gamma\Delta^2)$ has derivative zero, and it equals 1 at $\Delta = 0$. Hence $g(\Delta) = \exp(-\gamma\Delta^2)$.

# %% [markdown] slideshow={"slide_type": "slide"}
# With $d$ input features, let $\boldsymbol\Delta = \mathbf{a} - \mathbf{b}$, and draw the $d$ entries of a vector $\boldsymbol\omega$ independently from that Gaussian. A sum of independent Gaussians is Gaussian, and their variances add. So $\boldsymbol\omega\cdot\boldsymbol\Delta$ has variance $2\gamma\lVert\boldsymbol\Delta\rVert^2$, just like a single $\omega$ times the number $\lVert\boldsymbol\Delta\rVert$. Therefore
#
# $$\mathbb{E}\bigl[\cos(\boldsymbol\omega\cdot\boldsymbol\Delta)\bigr] = \exp(-\gamma\lVert\boldsymbol\Delta\rVert^2) = k(\mathbf{a}, \mathbf{b}).$$
#
# A large $\gamma$ means a narrow kernel, which takes high frequencies.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Bochner's theorem
#
# Which other kernels are means of waves?
#
# > **Bochner's theorem.** Let $k(\mathbf{a}, \mathbf{b}) = g(\mathbf{a} - \mathbf{b})$, where $g$ is real and continuous, and $g(\mathbf{0}) = 1$. Then $k$ is a valid kernel if and only if there is a probability distribution of frequencies $\boldsymbol\omega$ for which
# >
# > $$g(\boldsymbol\Delta) = \mathbb{E}\bigl[\cos(\boldsymbol\omega\cdot\boldsymbol\Delta)\bigr].$$

# %% [markdown]
# In words, every continuous kernel that depends only on the difference between its two points is a mean of waves, up to a constant factor. Such a kernel is called **shift-invariant**, and the distribution is the Fourier transform of $g$.
#
# One direction is short. Since $\cos(A - B) = \cos A\cos B + \sin A\sin B$, a single wave is the dot product of the features $(\cos\boldsymbol\omega\cdot\mathbf{x}, \sin\boldsymbol\omega\cdot\mathbf{x})$. So it is a kernel, and a mean of kernels is a kernel. We do not prove the other direction.
#
# To approximate another shift-invariant kernel, change only the distribution. On a line, for example, $\exp(-\gamma|\Delta|)$ takes frequencies from the Cauchy distribution, whose density is proportional to $1/(\gamma^2 + \omega^2)$. A polynomial kernel is not shift-invariant, so the theorem does not apply to it. We check the Cauchy waves at $\gamma|\Delta| = 0.5$.

# %% tags=["hide-input"]
# Check the Cauchy frequencies, at γ = 1 and Δ = 0.5
mean_wave = np.cos(0.5 * np.random.RandomState(0).standard_cauchy(1_000_000)).mean()
assert abs(mean_wave - np.exp(-0.5)) < 0.002  # guard
print(f"mean of a million Cauchy waves: {mean_wave:.2f}    exp(−0.5) = {np.exp(-0.5):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From waves to features
#
# A feature may look at only one point, so we need a function of $\mathbf{a}$ times the same function of $\mathbf{b}$. Shift the wave by a random **phase** $\theta$, uniform between 0 and $2\pi$. The identity $2\cos A\cos B = \cos(A - B) + \cos(A + B)$ splits the product:
#
# $$\begin{aligned} T &= 2\cos(\boldsymbol\omega\cdot\mathbf{a} + \theta)\cos(\boldsymbol\omega\cdot\mathbf{b} + \theta) \\ &= \cos(\boldsymbol\omega\cdot\boldsymbol\Delta) + \cos\bigl(\boldsymbol\omega\cdot(\mathbf{a} + \mathbf{b}) + 2\theta\bigr). \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# As $\theta$ varies, the last term runs through two whole periods, so it averages to zero. What is left is $\mathbb{E}[T] = k(\mathbf{a}, \mathbf{b})$.

# %% [markdown] slideshow={"slide_type": "slide"}
# Draw $D$ independent pairs $(\boldsymbol\omega_j, \theta_j)$, once, and use them for every point. The **random Fourier features** are
#
# $$z_j(\mathbf{x}) = \sqrt{2/D}\,\cos(\boldsymbol\omega_j\cdot\mathbf{x} + \theta_j).$$
#
# Their dot product $\mathbf{z}(\mathbf{a})\cdot\mathbf{z}(\mathbf{b}) = \frac1D\sum_j T_j$ is the mean of $D$ copies of $T$.

# %% slideshow={"slide_type": "-", "code": true}
fourier_map = RandomFourierFeatures(gamma=2.0, n_features=5000)
two_rows = fourier_map.fit_transform([[1.0, 2.0], [1.3, 2.4]])  # 0.5 apart
print(f"z(a)·z(b) = {two_rows[0] @ two_rows[1]:.2f}")
print(f"  k(a, b) = {np.exp(-2.0 * 0.5**2):.2f}")

# %% [markdown]
# Ali Rahimi and Benjamin Recht introduced them in 2007, and later called such features **random kitchen sinks**. Nothing in them is learned from the data: `fit` only draws the frequencies and phases. You write them yourself in assignment 6.

# %% [markdown]
# ### The error of the approximation
#
# Write $k$ for $k(\mathbf{a}, \mathbf{b})$. The variance of $T$ is $\mathbb{E}[T^2] - k^2$. Square the sum of $T$'s two cosines. The cross term averages to zero over $\theta$. For the two squares, use $\cos^2 A = \tfrac12 + \tfrac12\cos 2A$. In the second square, the angle $2A$ contains $4\theta$, so its cosine averages to zero too. That leaves
#
# $$\mathbb{E}[T^2] = \tfrac12 + \tfrac12\,\mathbb{E}\bigl[\cos(\boldsymbol\omega\cdot 2\boldsymbol\Delta)\bigr] + \tfrac12.$$
#
# The middle mean is the kernel at twice the distance, $\exp(-4\gamma\lVert\boldsymbol\Delta\rVert^2) = k^4$.

# %% [markdown] slideshow={"slide_type": "slide"}
# For two points with kernel value $k$, the variance of $T$ is
#
# $$1 + \tfrac12 k^4 - k^2 = \tfrac12 + \tfrac12(1 - k^2)^2 \le 1.$$
#
# The mean of $D$ independent copies has $1/D$ of that variance. So the typical error of a kernel value, its standard deviation, is at most $1/\sqrt{D}$, whatever $N$ and $d$ are.

# %% [markdown] slideshow={"slide_type": "fragment"}
# We check with a million waves, at a distance of 0.5.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Compare the mean and variance of T with the formulas
z = RandomFourierFeatures(gamma=2.0, n_features=1_000_000)
z_a, z_b = z.fit_transform([[1.0, 2.0], [1.3, 2.4]])
T, k = z.n_features * z_a * z_b, np.exp(-2.0 * 0.5**2)
assert np.allclose([T.mean(), T.var()], [k, 1 + k**4 / 2 - k**2], atol=0.003)  # guard
print(f"mean of T: {T.mean():.2f}, theory {k:.2f}    variance: {T.var():.2f}, theory {1 + k**4 / 2 - k**2:.2f}")

# %% [markdown]
# ## 6. Nyström features
#
# The waves cover all of space, including places with no data. Christopher Williams and Matthias Seeger brought another idea to kernel machines in 2001.

# %% [markdown] slideshow={"slide_type": "slide"}
# The **Nyström method** looks at the data first. It chooses $D$ training examples at random, the **landmarks** $\mathbf{c}_1, \dots, \mathbf{c}_D$.
#
# By the representer theorem, the best $\mathbf{w}$ lies in the span of all $N$ vectors $\phi(\mathbf{x}_i)$. Nearby points have nearly the same $\phi$, so the landmarks' span may be almost as good. We replace each $\phi(\mathbf{x})$ by its projection onto that span,
#
# $$\hat\phi(\mathbf{x}) = \sum_{j=1}^D \beta_j\,\phi(\mathbf{c}_j),$$
#
# with coefficients $\beta_j$ that depend on $\mathbf{x}$.

# %% [markdown] slideshow={"slide_type": "slide"}
# What a projection leaves out, $\phi(\mathbf{x}) - \hat\phi(\mathbf{x})$, is perpendicular to every $\phi(\mathbf{c}_i)$:
#
# $$k(\mathbf{c}_i, \mathbf{x}) - \sum_j k(\mathbf{c}_i, \mathbf{c}_j)\,\beta_j = 0.$$
#
# Let $W$ be the landmarks' $D \times D$ Gram matrix, and $\mathbf{s}(\mathbf{x})$ the vector of similarities $k(\mathbf{c}_i, \mathbf{x})$. These $D$ equations say $W\boldsymbol\beta = \mathbf{s}(\mathbf{x})$, so $\boldsymbol\beta = W^{-1}\mathbf{s}(\mathbf{x})$.

# %% [markdown] slideshow={"slide_type": "-"}
# The inner product of two projections is then
#
# $$\hat\phi(\mathbf{a})\cdot\hat\phi(\mathbf{b}) = \boldsymbol\beta(\mathbf{a})^\top W\boldsymbol\beta(\mathbf{b}) = \mathbf{s}(\mathbf{a})^\top W^{-1}\mathbf{s}(\mathbf{b}).$$

# %% [markdown] slideshow={"slide_type": "slide"}
# To get features, share $W^{-1}$ between the two sides. The **Nyström features**
#
# $$\mathbf{z}(\mathbf{x}) = W^{-1/2}\,\mathbf{s}(\mathbf{x})$$
#
# have exactly those inner products as their dot products. We never used the RBF's formula, so this works for any valid kernel.

# %% [markdown]
# Here $W^{-1/2}$ is the symmetric matrix with the eigenvectors of $W$, and with $1/\sqrt{\mu}$ in place of each eigenvalue $\mu$, so its square is $W^{-1}$. Duplicate landmarks give $W$ a zero eigenvalue. They add nothing to the span, so we leave such directions out.

# %%
show_source(NystromFeatures.transform)

# %% [markdown]
# To check, take the linear kernel, where $\phi(\mathbf{x}) = \mathbf{x}$, so we can compute the projections directly. With three landmarks in five dimensions, we compare their dot products with those of the Nyström features.

# %% tags=["hide-input"]
# Compare the Nyström features with an explicit projection
A = np.random.RandomState(0).normal(size=(20, 5))
z = NystromFeatures(kernels.Linear(), n_features=3).fit(A)
projected = np.linalg.lstsq(z.landmarks_.T, A.T, rcond=None)[0].T @ z.landmarks_
Z = z.transform(A)
print("same dot products:", np.allclose(Z @ Z.T, projected @ projected.T))
assert np.allclose(Z @ Z.T, projected @ projected.T)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# With the RBF kernel, $\phi(\mathbf{x})$ has length 1. So $\mathbf{z}(\mathbf{x})\cdot\mathbf{z}(\mathbf{x})$ is the share of its squared length that survives the projection.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw z(x)·z(x) along a line, with four landmarks
line = np.linspace(-4, 4, 201)[:, None]
z = NystromFeatures(kernels.RBF(gamma=1.0), n_features=4).fit([[-2.5], [-2.0], [-1.2], [1.8]])
ax = plots.panels(1, 7.4, 2.6)[0]
ax.plot(line, (z.transform(line) ** 2).sum(axis=1), color=plots.GREEN, label="Nyström")
ax.axhline(1, color=plots.GRAY, ls="--", lw=1, label="exact: k(x, x) = 1")
ax.plot(z.landmarks_, np.ones(4), "D", color=plots.PURPLE, label="landmark")
ax.set(title="Exact at the landmarks, and near zero far from them", xlabel="x", ylabel="z(x)·z(x)")
plots.legend(ax);

# %% [markdown]
# The figure shows that share along a line, with four landmarks. The three close ones cover the stretch between them too. Far from every landmark, $\mathbf{z}$ is nearly zero and the score falls back to $b$. Random landmarks fall where the data is dense, which is where we need them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. How many features?
#
# The lab fits a linear SVM to $D$ features of 200 points, beside the exact RBF SVM, at $C = 1$.
#
# The **kernel error** is the root mean square of $\mathbf{z}(\mathbf{a})\cdot\mathbf{z}(\mathbf{b}) - k(\mathbf{a}, \mathbf{b})$ over all pairs of training points. The **agreement** is the share of 500 test points on which the two SVMs predict the same class.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** With 10 waves, kernel values between 0 and 1 are off by about 0.3. Is the agreement nearer 60% or 90%?
#
# <details><summary>Answer</summary>
#
# Nearer 90%, and often above it. The weights are fitted to the features we actually drew, so they make up for much of the error. And only the sign of the score has to match.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.random_features()

# %% [markdown]
# On the left, the two boundaries stay close wherever there are points. On the right, each dot is a pair of points, and its height above or below the line is the error in its kernel value.
#
# Things to try (click a slider's number to type a value):
#
# 1. Move **seed**. The agreement swings between 83% and 98%, and the boundary changes most where there is no data.
# 2. At seed 0, raise $D$ to 100 and then 400. The cloud on the right tightens, and the kernel error goes from 0.100 to 0.045: four times the features for about half the error.
# 3. Set $D$ to 40 and choose Nyström. The error drops from 0.119 to 0.005. Now raise γ to 30. So narrow a kernel leaves gaps between the landmarks, and the agreement falls to 77%. Switch back to the waves, and it is only 60%: a narrow kernel needs more features of either kind.

# %% [markdown] slideshow={"slide_type": "slide"}
# Does Nyström always have the smaller kernel error? We try 500 Gaussian points, with $d = 2$ input features and with 20.

# %% [markdown]
# We set $\gamma = 2/d$, so that $\gamma\lVert\mathbf{a} - \mathbf{b}\rVert^2$ has the same mean in both.

# %% tags=["hide-input"]
# Define the kernel error
def kernel_error(z, points, gamma):
    Z = z.fit_transform(points)
    return np.sqrt(np.mean((Z @ Z.T - kernels.RBF(gamma)(points, points)) ** 2))

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the kernel error of both maps against D
Ds = np.array([5, 10, 20, 40, 80, 160])
for d, ax in zip([2, 20], plots.panels(2, 3.9, 3.0), strict=True):
    points, gamma = np.random.RandomState(0).normal(size=(500, d)), 2 / d
    fourier = [kernel_error(RandomFourierFeatures(gamma, D), points, gamma) for D in Ds]
    nystrom = [kernel_error(NystromFeatures(kernels.RBF(gamma), D), points, gamma) for D in Ds]
    ax.loglog(Ds, Ds**-0.5, "--", color=plots.GRAY, label="1/√D")
    ax.loglog(Ds, fourier, "o", color=plots.PURPLE, label="random Fourier")
    ax.loglog(Ds, nystrom, "D-", color=plots.GREEN, label="Nyström")
    ax.set(title=f"d = {d}", xlabel="features D", ylabel="kernel error", ylim=(3e-4, 1), xticks=Ds, xticklabels=Ds)
    ax.minorticks_off()
plots.legend(ax);

# %% [markdown]
# The waves follow $1/\sqrt{D}$ in both. Nyström's error plunges in the plane, which a few landmarks can cover. In 20 dimensions it starts low, because most kernel values are small there, but it improves more slowly than the waves'. So Nyström usually needs fewer features, by a factor that depends on the data. Waves need no data to set up, and no eigenvalues.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. The checkerboard again
#
# Now put the pieces together. Fix 200 features, then stream 100,000 examples through them in batches of 1,000.

# %% [markdown]
# We keep $C = 1$, so $\lambda = 1/100{,}000$. Each feature is far below unit size, since all 200 together have a length of about 1. The weights must grow large in a single pass, so we raise $\eta$ to 10. A pipeline then joins the map and the linear SVM into one model. In the code, `checkerboard(n, seed)` draws `n` points and their labels, and `rbf` is section 1's kernel, with $\gamma = 2$.

# %%
streamed = {}
for name, z in ("Random Fourier", RandomFourierFeatures(2.0, 200)), ("Nyström", NystromFeatures(rbf, 200)):
    z.fit(checkerboard(1000, seed=0)[0])
    linear = StochasticSVM(lam=1e-5, eta=10)
    for seed in range(100, 200):
        batch, labels = checkerboard(1000, seed)
        linear.partial_fit(z.transform(batch), labels, classes=[-1, 1])
    streamed[f"{name}, N = 100,000"] = make_pipeline(z, linear)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the three models' predictions
shown = {"Exact, N = 1,000": svms[1000], **streamed}
side = np.linspace(-3, 3, 100)
grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
errors = [1 - model.score(*board_test) for model in shown.values()]
for (name, model), error, ax in zip(shown.items(), errors, plots.panels(3, 3.2, 3.3), strict=True):
    scores = model.decision_function(grid).reshape(100, 100)
    ax.contourf(side, side, scores, [-100, 0, 100], colors=[plots.NEGATIVE, plots.POSITIVE], alpha=0.6)
    ax.set(title=f"{name}\ntest error {error:.1%}", xlabel="x₁", ylabel="x₂", aspect="equal")

# %% tags=["hide-input"]
# Compare the test errors in pairs, on the same 5,000 test points
wrong = {name: model.predict(board_test[0]) != board_test[1] for name, model in shown.items()}
for name in streamed:
    change = 100 * np.subtract(wrong[name], wrong["Exact, N = 1,000"], dtype=float)
    print(f"{name:28} minus exact, N = 1,000: {change.mean():+.1f} ± {sem(change):.1f} points")
    assert change.mean() < -2 * sem(change)  # guard
tie = np.subtract(wrong["Random Fourier, N = 100,000"], svms[2000].predict(board_test[0]) != board_test[1], dtype=float)  # guard
assert wrong["Nyström, N = 100,000"].mean() < 0.09 and abs(tie.mean()) < 2 * sem(tie)  # guard

# %% [markdown]
# Each panel shows the predicted class, orange for −1 and blue for +1. The printed lines are lecture 08's paired differences in test error. The 200 waves leave the squares bent, and do no better than the exact SVM on 2,000 examples in section 1.

# %% [markdown] slideshow={"slide_type": "slide"}
# Neither stream held more than 1,000 examples at once, yet both beat the exact SVM on 1,000.
#
# Nyström comes close to the exact SVM on 16,000, and it predicts from 200 landmarks in place of about 5,700 support vectors. Ten times the data would take ten times as long, and no more memory.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | The approximate kernel SVM | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{z}(\mathbf{x}) + b$, with $D$ fixed random features |
# | Evaluation | $\tfrac{\lambda}{2}\lVert\mathbf{w}\rVert^2 + \tfrac1N\sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ |
# | Optimization | Stochastic subgradient descent, one example a step |

# %% [markdown]
# ### The same model in scikit-learn
#
# In scikit-learn, the two maps are called `RBFSampler` and `Nystroem`, and $D$ is `n_components`. When the data fits in memory, a pipeline does it all. It also makes sure that new points get the same random features as the training points. Here `board_test` is section 1's test set.

# %%
for Features in RBFSampler, Nystroem:
    z = Features(gamma=2.0, n_components=200, random_state=0)
    model = make_pipeline(z, SGDClassifier("hinge", alpha=1 / 16_000, max_iter=10, tol=None, random_state=0))
    model.fit(*checkerboard(16_000, seed=0))
    print(f"{Features.__name__:11} test error {1 - model.score(*board_test):.1%}")

# %% [markdown]
# Again the landmarks do more than the waves with the same $D$. In practice, tune $\gamma$ and $\lambda$ on held-out data, then double $D$ until the held-out error stops falling. And if the exact SVM is fast enough, use it: it has no $D$ and no learning rate to choose.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - An exact kernel SVM on noisy data keeps a share of its examples, so its training cost eventually grows at least as $N^2$. A working set saves the memory, not that work.
# - A stochastic step is right on average, and its cost does not depend on $N$. Shrink the rate and shuffle the data.
# - `SGDClassifier`'s `alpha` is $\lambda = 1/(NC)$. `partial_fit` learns from a stream.

# %% [markdown] slideshow={"slide_type": "slide"}
# - By Bochner's theorem, a shift-invariant kernel such as the RBF is a mean of waves. Random Fourier features average $D$ of them, with a typical error of at most $1/\sqrt{D}$.
# - Nyström features project onto the span of $D$ landmarks, and work for any valid kernel.

# %% [markdown]
# ## Problems
#
# **1. A budget.** You tuned $C = 10$ on 2,000 examples, and now have a million. (a) Which `alpha` keeps $C = 10$? Which keeps the balance between the regularizer and the *mean* loss that you tuned? (b) If 20% of the examples become support vectors, how many times cheaper is a prediction from 500 landmarks?
#
# <details><summary>Hint</summary>
#
# (a) `alpha` is our $\lambda$, the weight of the regularizer against the mean loss, and section 3 relates it to $N$ and $C$. (b) Count the kernel values that each model needs for one new point.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "(a) The alpha that keeps $C$": 1e-7,
    "(a) The alpha that keeps the balance": 5e-5,
    "(b) Times cheaper, counting kernel values": 400,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# (a) Keeping $C$ takes $\lambda = 1/(10^6 \cdot 10) = 10^{-7}$. Keeping the balance means keeping $\lambda = 1/(2{,}000 \cdot 10) = 5 \times 10^{-5}$, which is now $C = 0.02$. More data usually needs less regularization, so search between the two.
#
# (b) The exact model needs 200,000 kernel values. The other has $\mathbf{w}\cdot\mathbf{z}(\mathbf{x}) = (W^{-1/2}\mathbf{w})\cdot\mathbf{s}(\mathbf{x})$, and the bracket can be computed once. That leaves 500 kernel values, or 400 times fewer.
#
# </details>

# %% [markdown]
# **2. The rate $1/(\lambda t)$.** Let $\mathbf{w}_t$ be the weights after step $t$, and let $v_t$, $y_t$ and $\mathbf{x}_t$ belong to that step's example. With $\eta_t = 1/(\lambda t)$, show that $\lambda\mathbf{w}_t$ is the mean of $v y\mathbf{x}$ over the steps so far. Why is this rate a poor one to start with when $\lambda = 10^{-5}$?
#
# <details><summary>Hint</summary>
#
# Put $\eta_t = 1/(\lambda t)$ into section 2's step, multiply both sides by $\lambda t$, and see how $\lambda t\,\mathbf{w}_t$ changes from one step to the next. For the last question, write out $\mathbf{w}_1$.
#
# </details>
#
# <details><summary>Solution</summary>
#
# The step is $\mathbf{w}_t = (1 - 1/t)\,\mathbf{w}_{t-1} + v_t y_t\mathbf{x}_t/(\lambda t)$. Multiply by $\lambda t$:
#
# $$\lambda t\,\mathbf{w}_t = \lambda(t - 1)\,\mathbf{w}_{t-1} + v_t y_t\mathbf{x}_t.$$
#
# Each step adds one term, so $\lambda\mathbf{w}_t = \tfrac1t\sum_{u=1}^t v_u y_u\mathbf{x}_u$. Compare the optimum, $\mathbf{w} = C\sum_i v_i y_i\mathbf{x}_i$, which says $\lambda\mathbf{w} = \tfrac1N\sum_i v_i y_i\mathbf{x}_i$ (there, an example exactly on the margin has $v_i$ between 0 and 1). Descent estimates that mean from the examples it meets.
#
# The first step gives $\mathbf{w}_1 = y_1\mathbf{x}_1/\lambda$, which is 100,000 times the example. It takes a long time to average that away. The $\sqrt{t}$ in our rate and the $t_0$ in scikit-learn's both soften the start.
#
# </details>

# %% [markdown]
# **3. Find the bug.** A friend draws the frequencies with `normal(0, 2 * gamma)`, whose second argument is the standard deviation. Which kernel do the features approximate? For which $\gamma$ would a test miss the bug?
#
# <details><summary>Hint</summary>
#
# In section 5, it is the *variance* of the frequencies that sets the kernel's scale. Find the variance of your friend's frequencies, and ask which scale $\gamma'$ would call for it.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({r"The $\gamma > 0$ at which a test misses the bug": 1 / 2})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Frequencies of variance $2\gamma'$ give the RBF kernel with scale $\gamma'$. Here the variance is $4\gamma^2$, so $\gamma' = 2\gamma^2$, and the kernel is $\exp(-2\gamma^2\lVert\boldsymbol\Delta\rVert^2)$. That is the intended one only at $\gamma = \tfrac12$. More features will not help, since they only bring us closer to the wrong kernel.
#
# </details>

# %% [markdown]
# **4. Waves without phases.** Draw only $D/2$ frequencies, and give each two features: $\sqrt{2/D}\cos(\boldsymbol\omega\cdot\mathbf{x})$ and $\sqrt{2/D}\sin(\boldsymbol\omega\cdot\mathbf{x})$. Show that the dot product still has mean $k$, and find its variance. At $k = \tfrac12$, how many features does each method need for a standard deviation of 0.01?
#
# <details><summary>Hint</summary>
#
# Use $\cos A\cos B + \sin A\sin B = \cos(A - B)$ on the two features of one frequency. For the variance, follow section 5's use of $\cos^2 A = \tfrac12 + \tfrac12\cos 2A$, and remember that there are only $D/2$ independent terms.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({"$D$ without phases, before rounding up": 5625, "$D$ with phases, before rounding up": 15625 / 2})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Since $\cos A\cos B + \sin A\sin B = \cos(A - B)$, the dot product is the mean of $D/2$ copies of $\cos(\boldsymbol\omega\cdot\boldsymbol\Delta)$. Each has mean $k$ and, by section 5, variance $\tfrac12 + \tfrac12k^4 - k^2 = \tfrac12(1 - k^2)^2$. Their mean has variance $(1 - k^2)^2/D$.
#
# At $k = \tfrac12$ that is $0.5625/D$, which equals $0.01^2$ at $D = 5{,}625$, or 5,626 in whole pairs. With phases the variance is $0.78125/D$, so $D = 7{,}812.5$, which rounds up to 7,813. The pairs are never worse, and they are exact when $\mathbf{a} = \mathbf{b}$.
#
# </details>

# %% [markdown]
# **5. One landmark.** On a line, take the RBF kernel with $e^{-\gamma} = \tfrac12$ and a single landmark at 0. Find $z(x)$. Compare $z(a)\,z(b)$ with $k(a, b)$ for the pairs $(0, 1)$, $(1, 1)$ and $(-1, 1)$. Does Nyström always underestimate?
#
# <details><summary>Hint</summary>
#
# With one landmark, section 6's $W$ and $\mathbf{s}(x)$ are single numbers. Write the kernel as a power of $\tfrac12$ before you put in the points.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({
    r"$z(a)\,z(b)$ for the three pairs, in order": (1 / 2, 1 / 4, 1 / 4),
    "$k(a, b)$ for the three pairs, in order": (1 / 2, 1, 1 / 16),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Here $W = 1$, so $z(x) = k(0, x) = 2^{-x^2}$. For $(0, 1)$ the product is $\tfrac12$, which is exact, as it is whenever one of the points is a landmark. For $(1, 1)$ it is $\tfrac14$ against a true 1: a projection never lengthens a vector.
#
# For $(-1, 1)$ it is also $\tfrac14$, against a true $\tfrac1{16}$. That is an overestimate. The landmark sees only how far away a point is, so it takes $-1$ and $1$ for the same point.
#
# </details>

# %% [markdown]
# ## Next
#
# [Lecture 10](10_regularized_risk_family.ipynb) changes the loss and the penalty, and gets regression and feature selection from the same recipe. If you skipped [lecture 04](04_duality_and_smo.ipynb), it shows what happens inside a working set.
#
# The papers behind this lecture are short:
#
# - Ali Rahimi and Benjamin Recht, *Random Features for Large-Scale Kernel Machines* (2007) and *Weighted Sums of Random Kitchen Sinks* (2008).
# - Christopher Williams and Matthias Seeger, *Using the Nyström Method to Speed Up Kernel Machines* (2001).
