# %% [markdown] slideshow={"slide_type": "slide"}
# # 07 · The kernel SVM
#
# How do you find the widest margin in a space whose coordinates you cannot write down?

# %% [markdown]
# **You will learn to** prove that the best weights are a combination of the training examples, train an SVM from its Gram matrix alone, write down its dual, solve OR and XOR by hand, and say why a model with infinitely many features can generalize, and when it overfits.
#
# **Before you start,** read [lecture 03](03_linear_svm.ipynb) for the SVM's objective, [lecture 05](05_feature_transforms.ipynb) for feature maps, and [lecture 06](06_kernels.ipynb) for kernels and Gram matrices. You do not need lecture 04. All the data here is synthetic.
#
# **Time:** about 1¾ hours, in two sittings: sections 1 to 4, and 5 to 8. The problems take another hour.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np
from scipy.optimize import minimize
from scipy.stats import chi2
from sklearn.svm import SVC

from course_lib import KernelSVM, answer_box, datasets, features, kernels, labs, plots, solvers

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. The representer theorem
#
# Each class here is a half moon (the pale band), with noise added. We have 100 points to train on, and 1,000 **test points** that training never sees.

# %% [markdown]
# Kernels are sensitive to units, so we **standardize** both sets: from each feature we subtract its training mean, then divide by its training standard deviation.

# %%
X, y = datasets.moons(100, noise=0.3, seed=0)
X_test, y_test = datasets.moons(1000, noise=0.3, seed=1)
mean, spread = X.mean(axis=0), X.std(axis=0)
X, X_test = (X - mean) / spread, (X_test - mean) / spread

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the two moons, and the best that a line can do
window = plots.Limits((-2.6, 2.6), (-2.6, 2.6))


def draw_moons(ax):
    """The two half circles, before the noise was added."""
    angle = np.linspace(0, np.pi)
    for sign in (-1, 1):
        arc = sign * np.column_stack([0.5 - np.cos(angle), 0.25 - np.sin(angle)])
        ax.plot(*((arc - mean) / spread).T, color=plots.COLOR[sign], lw=13, alpha=0.35, solid_capstyle="round", zorder=1)


straight = KernelSVM(kernels.Linear(), C=1).fit(X, y)
left, right = plots.panels(2, 4.0, 3.3)
plots.points(X, y, left, title="Two half moons, plus noise", limits=window)
title = f"A line: test error {1 - straight.score(X_test, y_test):.1%}"
plots.boundary(straight, X, y, right, support=False, margin=None, title=title, limits=window)
for ax in left, right:
    draw_moons(ax)
for tip, at in ((0.5, -0.25), (1.85, -2.1)), ((-0.5, 0.25), (-1.55, 2.15)):
    right.annotate("tip cut off", (tip - mean) / spread, at, ha="center", arrowprops={"arrowstyle": "->", "lw": 1.5})

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Infinitely many weights
#
# No line can follow the moons, so we map each point to features $\phi(\mathbf{x})$, as in lecture 05, and use the score $f(\mathbf{x}) = \mathbf{w}\cdot\phi(\mathbf{x}) + b$. With $N$ examples $\mathbf{x}_i$, labels $y_i = \pm1$ and the cost $C$ for each unit of slack, the SVM minimizes
#
# $$\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_{i=1}^N \max\bigl(0,\, 1 - y_i f(\mathbf{x}_i)\bigr).$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# We would like the features of the RBF kernel, $k(\mathbf{a}, \mathbf{b}) = \exp(-\gamma\lVert\mathbf{a} - \mathbf{b}\rVert^2)$. But there are infinitely many, and $\mathbf{w}$ needs a weight for each. We cannot even store it.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** Suppose we add to $\mathbf{w}$ a vector perpendicular to every $\phi(\mathbf{x}_i)$. What happens to the hinge losses, and to the penalty $\tfrac12\lVert\mathbf{w}\rVert^2$?
#
# <details><summary>Answer</summary>
#
# The hinge losses do not move, because the new vector adds 0 to every training score. Only $\tfrac12\lVert\mathbf{w}\rVert^2$ can change. So the best $\mathbf{w}$ is the shortest of all those with the same training scores.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The best weights lie in the span
#
# The **span** of the examples holds all combinations of the $\phi(\mathbf{x}_i)$. Split $\mathbf{w}$ into its projection $\mathbf{w}_\parallel$ onto the span, and a perpendicular part $\mathbf{w}_\perp$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw w and its two parts
along, across = np.array([2, 1]) / np.sqrt(5), np.array([-1, 2]) / np.sqrt(5)
ax = plots.points(np.outer([-1.6, -0.9, 2.3, 2.9], along), [-1, -1, 1, 1], plots.panels(1, 6.4, 3.1)[0],
                  limits=plots.Limits((-2, 3), (-1.1, 2.2)), xlabel="feature 1", ylabel="feature 2",
                  title="Only the part in the span reaches the scores")
ax.axline((0, 0), along, color=plots.GRAY, lw=1, ls=":", label="span of the examples")
inside, outside = 1.6 * along, 1.2 * across
for start, end, color, name, at in [
    ((0, 0), inside + outside, plots.INK, r"$\mathbf{w}$", (0.1, 0.95)),
    ((0, 0), inside, plots.GREEN, r"$\mathbf{w}_\parallel$", (0.75, 0.05)),
    (inside, inside + outside, plots.PURPLE, r"$\mathbf{w}_\perp$", (1.3, 1.3)),
]:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0})
    ax.text(*at, name, color=color, size=14)
plots.legend(ax);

# %% [markdown]
# In this sketch the span is a line. The green arrow gives every example the same score as $\mathbf{w}$ does, and it is shorter. The same happens in any number of dimensions.

# %% [markdown] slideshow={"slide_type": "slide"}
# **The representer theorem.** The $\mathbf{w}$ that minimizes the objective lies in the span of the training examples:
#
# $$\mathbf{w} = \sum_{i=1}^N \alpha_i\,\phi(\mathbf{x}_i).$$
#
# The $\alpha_i$ may be any real numbers. The span has at most $N$ dimensions, however many the feature space has.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Proof.** Take any $\mathbf{w} = \mathbf{w}_\parallel + \mathbf{w}_\perp$ and $b$. Each $\phi(\mathbf{x}_j)$ lies in the span, so
#
# $$f(\mathbf{x}_j) = \mathbf{w}_\parallel\cdot\phi(\mathbf{x}_j) + \underbrace{\mathbf{w}_\perp\cdot\phi(\mathbf{x}_j)}_{0} + b.$$
#
# Dropping $\mathbf{w}_\perp$ therefore changes no training score, and no hinge loss.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The two parts are also perpendicular to each other, so
#
# $$\lVert\mathbf{w}\rVert^2 = \lVert\mathbf{w}_\parallel\rVert^2 + \underbrace{2\,\mathbf{w}_\parallel\cdot\mathbf{w}_\perp}_{0} + \lVert\mathbf{w}_\perp\rVert^2.$$
#
# Dropping $\mathbf{w}_\perp$ thus lowers the objective by $\tfrac12\lVert\mathbf{w}_\perp\rVert^2$. At a minimum nothing can lower it, so there $\mathbf{w}_\perp = \mathbf{0}$. ∎

# %% [markdown]
# We never used the hinge's shape. The theorem holds for any loss that depends only on the training scores.

# %% [markdown]
# Check it on 6 random examples with 50 features. To project a random $\mathbf{w}$, `lstsq` finds the $\boldsymbol\alpha$ whose combination of the examples comes closest to it.

# %%
random = np.random.RandomState(0)
Phi, w = random.normal(size=(6, 50)), random.normal(size=50)
alpha = np.linalg.lstsq(Phi.T, w, rcond=None)[0]
w_parallel = alpha @ Phi
print("same scores:", np.allclose(Phi @ w, Phi @ w_parallel))
print(f"‖w‖² falls from {w @ w:.1f} to {w_parallel @ w_parallel:.1f}")

# %% [markdown]
# The projection keeps all six scores, and has a far smaller penalty $\tfrac12\lVert\mathbf{w}\rVert^2$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The objective, without features
#
# The unknowns are now the $N$ numbers $\alpha_i$ and the bias $b$. Put the theorem's $\mathbf{w}$ into the score, and recall that the inner product $\phi(\mathbf{a})\cdot\phi(\mathbf{b})$ is $k(\mathbf{a}, \mathbf{b})$:
#
# $$f(\mathbf{x}) = \sum_i \alpha_i\,\phi(\mathbf{x}_i)\cdot\phi(\mathbf{x}) + b = \sum_i \alpha_i\,k(\mathbf{x}_i, \mathbf{x}) + b.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Put the same $\mathbf{w}$ into the penalty. With the **Gram matrix** $K_{ij} = k(\mathbf{x}_i, \mathbf{x}_j)$,
#
# $$\begin{aligned} \lVert\mathbf{w}\rVert^2 &= \Bigl(\sum_i \alpha_i\phi(\mathbf{x}_i)\Bigr)\cdot\Bigl(\sum_j \alpha_j\phi(\mathbf{x}_j)\Bigr) \\ &= \sum_i\sum_j \alpha_i K_{ij}\,\alpha_j = \boldsymbol\alpha^\top K\boldsymbol\alpha. \end{aligned}$$

# %% [markdown]
# The features have vanished from both the score and the penalty. For the kernel $(\mathbf{a}\cdot\mathbf{b})^2$ we know the features, so we can compute with them and without them.

# %%
Phi, K_square = features.quadratic(X), (X @ X.T) ** 2
alpha = np.random.RandomState(0).normal(size=len(X))
w = alpha @ Phi
assert np.allclose(Phi @ w, K_square @ alpha)  # guard
print(f"‖w‖² = {w @ w:.3f} and αᵀKα = {alpha @ K_square @ alpha:.3f}")

# %% [markdown]
# Both routes agree. In the words of lecture 06, section 5, $\sqrt{\boldsymbol\alpha^\top K\boldsymbol\alpha}$ is the **RKHS norm** of the function $f - b$: its length in the kernel's own space of functions. When it is small, $f$ changes slowly between similar points. So the penalty prefers a smooth $f$, and the kernel says what smooth means.

# %% [markdown] slideshow={"slide_type": "slide"}
# The new score and penalty give the **kernelized primal**: our own objective, written in $\boldsymbol\alpha$. With $f_j$ short for $f(\mathbf{x}_j)$,
#
# $$\begin{aligned} J(\boldsymbol\alpha, b) &= \tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + C\sum_j \max(0,\, 1 - y_j f_j), \\ f_j &= \sum_i K_{ji}\,\alpha_i + b. \end{aligned}$$
#
# This is lecture 03's convex objective with $\mathbf{w}$ a linear function of $\boldsymbol\alpha$, so it is still convex: every local minimum is a global one.

# %% [markdown]
# *Primal* is the name for the problem as we first posed it. Section 4 gives its partner, the *dual*.

# %% [markdown]
# ## 3. Descent in α
#
# To descend, we need the slope of $J$ along each $\alpha_i$. In the penalty, $\alpha_i$ appears once on each side of $K$, and $K$ is symmetric:
#
# $$\begin{aligned} \frac{\partial}{\partial\alpha_i}\,\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha &= \tfrac12\sum_j K_{ij}\alpha_j + \tfrac12\sum_j \alpha_j K_{ji} \\ &= \sum_j K_{ij}\alpha_j. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Let $v_j = [y_j f_j < 1]$ be 1 if example $j$ violates the margin, and 0 otherwise. Its hinge loss has slope $-v_j y_j$ in $f_j$. In turn, $f_j$ has slope $K_{ij}$ in $\alpha_i$ and slope 1 in $b$. The penalty's slope and the chain rule give
#
# $$\begin{aligned} \frac{\partial J}{\partial\alpha_i} &= \sum_j K_{ij}\alpha_j - C\sum_j v_j y_j K_{ij}, \\ \frac{\partial J}{\partial b} &= -C\sum_j v_j y_j. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# With $\circ$ for the product entry by entry, the first is $\nabla_{\boldsymbol\alpha} J = K(\boldsymbol\alpha - C\,\mathbf{v}\circ\mathbf{y})$.

# %% [markdown]
# The library computes $J$ in `solvers.kernel_objective`, and both slopes in `solvers.kernel_subgradient`. You write your own in assignment 5.
#
# The indicator is $v_j$, *inside* the sum, because changing $\alpha_i$ moves the score of every example $j$. A common slip puts $v_i$ outside, as if $\alpha_i$ affected only example $i$. To judge between the two, we measure each slope by a finite difference: change one $\alpha_i$ a little, and see how much $J$ changes. `compare_slopes` prints the measured slopes beside both formulas, for XOR with the kernel $(1 + \mathbf{a}\cdot\mathbf{b})^2$ and $C = 1$.

# %%
corners, y_xor = datasets.xor_gate()
K_xor = (1 + corners @ corners.T) ** 2

# %% tags=["hide-input"]
# Define compare_slopes
def compare_slopes(alpha, b, C=1, h=1e-6):
    def J(alpha):
        return solvers.kernel_objective(alpha, b, K_xor, y_xor, C)

    measured = np.array([(J(alpha + nudge) - J(alpha - nudge)) / (2 * h) for nudge in h * np.eye(4)])
    inside = solvers.kernel_subgradient(alpha, b, K_xor, y_xor, C)[0]
    v = y_xor * (K_xor @ alpha + b) < 1
    outside = K_xor @ alpha - C * v * (K_xor @ y_xor)  # the slip
    assert np.allclose(measured, inside, atol=1e-6)  # guard
    for name, slopes in ("measured", measured), ("v inside", inside), ("v outside", outside):
        print(f"{name:10}", slopes.round(4) + 0)  # adding 0 turns -0 into 0

# %% [markdown]
# **Predict.** Will a check at the starting point, $\boldsymbol\alpha = \mathbf{0}$ and $b = 0$, catch the slip?
#
# <details><summary>Answer</summary>
#
# No. There every score is 0, so every $v_j$ is 1, and a factor of 1 can stand anywhere. Check where some examples violate the margin and others do not.
#
# </details>

# %%
compare_slopes(np.zeros(4), b=0)

# %%
compare_slopes(np.array([-1, 0.5, 1, -0.25]), b=-0.5)

# %% [markdown]
# At this second point, only the formula with $v$ inside matches the measurement.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Descent against the exact solver
#
# On the moons, with $\gamma = 1$ and $C = 1$, we start at zero and step against the subgradient at a shrinking rate. We also run the exact solver of lecture 03, which needs only $K$ too.
#
# **Predict.** After 10,000 steps, will the two have the same boundary? The same $\boldsymbol\alpha$?
#
# <details><summary>Answer</summary>
#
# Nearly the same boundary, from a very different $\boldsymbol\alpha$.
#
# </details>

# %% [markdown]
# `kernel_descent` starts at $\boldsymbol\alpha = \mathbf{0}$ and $b = 0$. At step $t$ it subtracts $0.1/\sqrt{t}$ times each slope above, and at the end it returns the best point that it met.
#
# `KernelSVM` calls the exact solver. How can a solver for straight lines work here? It uses the examples only through their dot products $\mathbf{x}_i\cdot\mathbf{x}_j$, and it returns $\boldsymbol\alpha$ and $b$. If we hand it $K_{ij}$ in place of those dot products, it solves the same problem for the points $\phi(\mathbf{x}_i)$. Section 4 writes down what it solves.

# %%
rbf = kernels.RBF(gamma=1.0)
K = rbf(X, X)
descent = solvers.kernel_descent(K, y, C=1, eta=0.1, steps=10_000)
svm = KernelSVM(rbf, C=1).fit(X, y)

# %% tags=["hide-input"]
# Print both objectives, and count the nonzero α
best = solvers.kernel_objective(svm.alpha_, svm.b_, K, y, C=1)
print(f"descent: J = {descent.objective:.2f}, with {np.count_nonzero(descent.alpha)} nonzero α")
print(f"exact:   J = {best:.2f}, with {np.count_nonzero(svm.alpha_)} nonzero α")
assert 0 < descent.objective / best - 1 < 0.002 and descent.alpha.all() and len(svm.support_) == 45  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Compare descent with the exact solution
left, middle, right = plots.panels(3, 3.3, 3.1)
left.loglog(np.arange(1, 10_001), np.minimum.accumulate(descent.history.objective)[1:] - best, color=plots.GREEN)
left.set(title="J falls slowly", xlabel="step", ylabel="best J so far − exact J")
for ax, name, exact, found, title in [
    (middle, "score", K @ svm.alpha_ + svm.b_, K @ descent.alpha + descent.b, "The scores agree"),
    (right, "α", svm.alpha_, descent.alpha, "The α's do not"),
]:
    ax.axline((0, 0), slope=1, color=plots.GRAY, lw=1, ls="--")
    ax.scatter(exact, found, 12, plots.GREEN)
    ax.set(title=title, xlabel=f"exact {name}", ylabel=f"{name} from descent")

# %% [markdown]
# On the left, $J$ is still above the optimum after 10,000 steps. In the other panels each dot is a training example, and the dashed diagonal means agreement. Descent has found nearly the right function, though some of its $\alpha_i$ even have the wrong sign.

# %% [markdown] slideshow={"slide_type": "-"}
# The exact $\boldsymbol\alpha$ is **sparse**, meaning that many of its entries are zero: 55 of them, where descent has none.

# %% [markdown]
# ### Why descent is slow
#
# Why is $\boldsymbol\alpha$ still so far off? Hold $b$ fixed, and follow the steps for a stretch in which no example crosses the margin, so that $\mathbf{v}$ is constant. Write $\mathbf{e} = \boldsymbol\alpha - C\,\mathbf{v}\circ\mathbf{y}$. The subgradient is then $K\mathbf{e}$, and a step at the rate $\eta$ subtracts $\eta K\mathbf{e}$ from $\boldsymbol\alpha$. Since $\mathbf{e}$ and $\boldsymbol\alpha$ differ by a constant, it subtracts the same from $\mathbf{e}$:
#
# $$\mathbf{e} \leftarrow \mathbf{e} - \eta K\mathbf{e}.$$
#
# Now write $\mathbf{e} = \sum_n c_n\mathbf{u}_n$, where the $\mathbf{u}_n$ are the eigenvectors of $K$ (lecture 06, section 5). Because $K\mathbf{u}_n = \mu_n\mathbf{u}_n$, the step treats each coefficient separately:
#
# $$c_n \leftarrow (1 - \eta\mu_n)\,c_n.$$
#
# **The largest eigenvalue limits the rate.** If $\eta > 2/\mu_{\max}$, its factor is below $-1$, so that coefficient changes sign and grows. At a *constant* rate this happens at every step, and descent diverges. A shrinking rate may start above the limit, because it falls below it sooner or later.
#
# **The small eigenvalues set the time.** When $\eta\mu$ is small, $t$ steps multiply a coefficient by $(1 - \eta\mu)^t \approx e^{-t\eta\mu}$. So it takes about $1/(\eta\mu)$ steps to shrink it to $1/e$ of its size.

# %% tags=["hide-input"]
# Print the eigenvalues of K, where the error lies, and J under two kinds of rate
mu, U = np.linalg.eigh(K)
miss = (U.T @ (descent.alpha - svm.alpha_)) ** 2  # the squared error in α along each eigenvector
print(f"largest eigenvalue: {mu.max():.1f}, so 2/μ_max = {2 / mu.max():.3f}")
print(f"eigenvalues below 0.01: {(mu < 0.01).sum()} of {len(mu)}")
print(f"their share of the squared error in α: {miss[mu < 0.01].sum() / miss.sum():.0%}")
constant = solvers.kernel_descent(K, y, C=1, eta=0.1, steps=100, decay=0)
print(f"J after 100 steps at the constant rate 0.1: {constant.history.objective[100]:.0e}")
print(f"J after 100 steps at the rate 0.1/√t: {descent.history.objective[100]:.0f}")
assert round(2 / mu.max(), 3) == 0.086 and (mu < 0.01).sum() == 60 and constant.history.objective[100] > 1e10  # guard
assert descent.history.objective[1:10].min() > descent.history.objective[0]  # guard

# %% [markdown]
# Here the limit is 0.086. The constant rate 0.1 diverges, while $0.1/\sqrt t$ is below the limit from its second step on. Its early steps are still long enough to overshoot the hinge's kinks and land above the starting $J$, which is why the left curve starts flat.
#
# Even at the rate 0.086, an eigenvalue below 0.01 needs more than $1/(0.086 \times 0.01)$ steps, which is over a thousand, and our rate keeps shrinking. Of the 100 eigenvalues, 60 are that small, and nearly all the error lies along their eigenvectors. Where do such small eigenvalues come from?

# %% [markdown] slideshow={"slide_type": "slide"}
# Nearby points have almost the same column in $K$, so moving weight from one to its neighbor hardly changes $f$ or $J$. The slope in such a direction is nearly zero, so descent is slow to correct $\boldsymbol\alpha$ there. For the same reason, the error that remains hardly affects the scores.
#
# Each step also costs about $N^2$ multiplications. From here on we use the exact solver.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | The kernel SVM | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \sum_i \alpha_i k(\mathbf{x}_i, \mathbf{x}) + b$ |
# | Evaluation | $\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + C\sum_j \max(0, 1 - y_j f_j)$ |
# | Optimization | Subgradient descent in $\boldsymbol\alpha$ and $b$, or the exact solver |

# %% [markdown]
# ## 4. Support vectors and the dual
#
# Where do the exact zeros come from? A convex function is at its minimum where it has a zero subgradient. The slope in $\boldsymbol\alpha$, which is $K(\boldsymbol\alpha - C\,\mathbf{v}\circ\mathbf{y})$, is zero if $\boldsymbol\alpha = C\,\mathbf{v}\circ\mathbf{y}$. The slope in $b$ is then $-\sum_i\alpha_i$, so that sum must be zero too. We call this the *zero sum*. These are the conditions of lecture 03, section 6.
#
# If $K$ has a zero eigenvalue, other $\boldsymbol\alpha$'s give the very same $f$ without meeting the conditions. From here on we mean an $\boldsymbol\alpha$ that meets them, as the exact solver's does.

# %% [markdown] slideshow={"slide_type": "slide"}
# A subgradient is zero when $\alpha_i = C v_i y_i$ and $\sum_i\alpha_i = 0$, where $v_i$ may be anything from 0 to 1 at the hinge's kink. These are the **optimality conditions**, case by case:
#
# | Where the example lies | $y_i f_i$ | $v_i$ | $y_i\alpha_i$ |
# |---|---|---|---|
# | Clear of the margin | above 1 | 0 | 0 |
# | On the margin | 1 | from 0 to 1 | from 0 to $C$ |
# | Violator: inside the margin, or misclassified | below 1 | 1 | $C$ |

# %% [markdown] slideshow={"slide_type": "slide"}
# A **support vector** has $\alpha_i \ne 0$. It is **bound** if $y_i\alpha_i = C$, as every violator is, and otherwise **free**.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the support vectors, and each example's y α against its y f
left, right = plots.panels(2, 4.6, 3.6)
plots.boundary(svm, X, y, left, title="The exact solution", limits=window)
yf, y_alpha = y * svm.decision_function(X), y * svm.alpha_
for sign in (-1, 1):
    right.scatter(yf[y == sign], y_alpha[y == sign], 20, plots.COLOR[sign], marker=plots.MARKER[sign])
for name, at in ("bound", (-0.5, 0.88)), ("free", (0.6, 0.5)), ("not support\nvectors", (1.15, 0.05)):
    right.text(*at, name)
right.set(title="Every example meets the conditions", xlabel="y f", ylabel="y α", xlim=(-1.4, 2.1));

# %% [markdown]
# On the left, the boundary now follows the moons, and each edge of the margin has closed into a dashed loop. Only points inside their own class's loop are clear of it, so even points on the outskirts can be support vectors. On the right, each example falls on one of three segments, which are the three rows of the table.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predicting from the support vectors
#
# The free support vectors give the bias. Each has $f_i = y_i$, so $b = y_i - \sum_j K_{ij}\alpha_j$.

# %% [markdown]
# Solvers average this over all the free ones, to reduce rounding error. If none is free, a whole interval of $b$ can be optimal (problem 1).

# %%
i = np.argmin(abs(abs(svm.alpha_) - svm.C / 2))  # a free one: its |α| is the nearest to C/2
print(f"b from example {i}: {y[i] - K[i] @ svm.alpha_:.4f}, and from the solver: {svm.b_:.4f}")
assert np.isclose(y[i] - K[i] @ svm.alpha_, svm.b_)  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# Terms with $\alpha_i = 0$ drop out of the score, so prediction needs only the set $S$ of support vectors:
#
# $$f(\mathbf{x}) = \sum_{i \in S} \alpha_i\,k(\mathbf{x}_i, \mathbf{x}) + b.$$

# %%
x = X_test[:1]  # one new point
terms = [svm.alpha_[i] * rbf(X[[i]], x).item() for i in svm.support_]
print(f"{len(terms)} terms and b: {sum(terms) + svm.b_:.4f}, and from the model: {svm.decision_function(x)[0]:.4f}")
assert np.isclose(sum(terms) + svm.b_, svm.decision_function(x)[0])  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# With $d$ features, a linear SVM stores $\mathbf{w}$ and predicts in about $d$ operations. A kernel SVM stores its $|S|$ support vectors and needs about $|S|\,d$, which on the moons is 45 times as many.
#
# On noisy data a steady share of the examples violates the margin, so this cost grows in proportion to $N$.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### A sum of RBF terms
#
# With the RBF kernel, each term $\alpha_i k(\mathbf{x}_i, \mathbf{x})$ of $f$ is a bump of height $\alpha_i$, centered on a support vector. It points up for a positive example, and down for a negative one.
#
# **Predict.** What is $f$ far from every training point?
#
# <details><summary>Answer</summary>
#
# Every term has faded to zero, so $f = b$. All distant points get the same class, whichever moon is nearer.
#
# </details>

# %% [markdown]
# The lab adds the terms one at a time, on a smaller set of 40 points with $C = 1$. Its right panel shows the sum along a horizontal line through the newest term's center.

# %% slideshow={"slide_type": "slide"}
labs.bumps()

# %% [markdown]
# Things to try:
#
# 1. Set **bumps** to 1 and press play. Each term changes the sum mostly near its own center. The points that never get a ring are not support vectors.
# 2. With all the terms in, raise γ to 50. They narrow to spikes, 39 of the 40 points need their own, and away from them $f$ lies flat at $b$.
# 3. Lower γ to 0.5, set **bumps** back to 1 and play again. Now each term moves the whole boundary, and $f$ is what is left after broad positive and negative terms cancel.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The kernel dual
#
# Textbooks state the kernel SVM as a maximization, called the **dual**, and exact solvers work on that form:
#
# $$\begin{gathered} \text{maximize}\quad D(\boldsymbol\alpha) = \sum_i y_i\alpha_i - \tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha \\ \text{subject to}\quad 0 \le y_i\alpha_i \le C, \quad \sum_i\alpha_i = 0. \end{gathered}$$
#
# It has no kinks, no $b$ and no features. Every $\boldsymbol\alpha$ that meets the constraints gives a lower bound on $J$, and **the largest $D$ equals the smallest $J$**.

# %% [markdown]
# (This $D$ is the dual's objective, and not a number of features.) To see why the two optima are equal, take any $\boldsymbol\alpha$ that meets the constraints, and any model $\mathbf{w}$, $b$. The two need not be related.
#
# First bound each hinge loss. Since $y_i\alpha_i$ lies between 0 and $C$, and $y_i^2 = 1$,
#
# $$\begin{aligned} C\max(0,\, 1 - y_i f_i) &\ge y_i\alpha_i\,(1 - y_i f_i) \\ &= y_i\alpha_i - \alpha_i f_i. \end{aligned}$$
#
# Then add these up. With $\mathbf{u} = \sum_i\alpha_i\phi(\mathbf{x}_i)$, the sum of the $\alpha_i f_i$ is $\mathbf{w}\cdot\mathbf{u} + b\sum_i\alpha_i$, and its second term is zero. Add the penalty, and complete the square:
#
# $$\begin{aligned} J &\ge \sum_i y_i\alpha_i + \tfrac12\lVert\mathbf{w}\rVert^2 - \mathbf{w}\cdot\mathbf{u} \\ &= \sum_i y_i\alpha_i - \tfrac12\lVert\mathbf{u}\rVert^2 + \tfrac12\lVert\mathbf{w} - \mathbf{u}\rVert^2 \\ &\ge D(\boldsymbol\alpha), \end{aligned}$$
#
# because $\lVert\mathbf{u}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha$. So no $D$ is above any $J$.
#
# Finally, take the $\boldsymbol\alpha$ of the optimality conditions, with its own model $\mathbf{w} = \mathbf{u}$. The square vanishes. And the bound on the hinge loss is an equality in each row of the table: both sides are 0 in the first two rows, and $y_i\alpha_i = C$ in the third. So $D = J$ there, and neither can be improved.
#
# As a check, we give the dual to one of SciPy's general optimizers, which knows nothing of SVMs.

# %% tags=["varies"]
def D(alpha):
    return y @ alpha - alpha @ K @ alpha / 2


box = [(0, svm.C) if label > 0 else (-svm.C, 0) for label in y]
zero_sum = {"type": "eq", "fun": np.sum}
dual = minimize(lambda alpha: -D(alpha), np.zeros(len(y)), bounds=box, constraints=zero_sum, tol=1e-10)
print(f"largest D:  {D(dual.x):.4f}")
print(f"smallest J: {solvers.kernel_objective(svm.alpha_, svm.b_, K, y, svm.C):.4f}")
assert abs(D(dual.x) - best) < 1e-5 and np.allclose(dual.x, svm.alpha_, atol=0.01)  # guard
assert np.isclose((y * dual.x).sum() - (y * dual.x) @ (np.outer(y, y) * K) @ (y * dual.x) / 2, best)  # guard

# %% [markdown]
# The two values meet. This is also how a solver knows when to stop: the optimum lies between its current $D$ and its current $J$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The dual in textbooks
#
# Our $\alpha_i$ carries the sign of its label. Most books use the unsigned **Lagrange multiplier** $\lambda_i = y_i\alpha_i$, and many call *that* $\alpha_i$. Substituting $\alpha_i = y_i\lambda_i$ gives their form:
#
# $$\begin{gathered} \text{maximize}\quad \sum_i\lambda_i - \tfrac12\sum_{i,\,j}\lambda_i\lambda_j\,y_iy_j\,K_{ij} \\ \text{subject to}\quad 0 \le \lambda_i \le C, \quad \sum_i\lambda_i y_i = 0. \end{gathered}$$
#
# Their score is $f(\mathbf{x}) = \sum_i\lambda_i y_i\,k(\mathbf{x}_i, \mathbf{x}) + b$.

# %% [markdown]
# The optional [lecture 04](04_duality_and_smo.ipynb) derives the dual from Lagrange multipliers, and builds a solver for it.
#
# *This is a good place to end the first sitting.*

# %% [markdown]
# ## 5. OR and XOR by hand
#
# The optimality conditions let us solve small problems on paper: guess which examples lie on the margin, solve $f_i = y_i$ for them, and check the rest.

# %% [markdown] slideshow={"slide_type": "slide"}
# The examples are the corners $(0,0)$, $(0,1)$, $(1,0)$ and $(1,1)$, in that order. We need two Gram matrices.

# %%
square = kernels.Polynomial(degree=2, gamma=1.0, coef0=0.0)  # (a·b)²

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the two Gram matrices
left, right = plots.panels(2, 2.8, 2.6)
plots.matrix(corners @ corners.T, left, title="a·b, for OR", reach=4)
plots.matrix(square(corners, corners), right, title="(a·b)², for XOR");

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Solving OR
#
# OR has $\mathbf{y} = (-1, 1, 1, 1)$. Guess that $(1,1)$ is clear of the margin, so $\alpha_4 = 0$. With the kernel $\mathbf{a}\cdot\mathbf{b}$, setting $f_i = y_i$ at the other three corners gives
#
# $$b = -1, \qquad \alpha_2 + b = 1, \qquad \alpha_3 + b = 1.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# So $\alpha_2 = \alpha_3 = 2$, and the zero sum gives $\alpha_1 = -4$. The guess holds, since $f_4 = 2 + 2 - 1 = 3 > 1$. Every $y_i\alpha_i$ lies between 0 and $C$ provided $C \ge 4$. Then the optimum is
#
# $$\boldsymbol\alpha = (-4, 2, 2, 0), \qquad b = -1.$$

# %% [markdown]
# Its weights are $\mathbf{w} = 2\,(0,1) + 2\,(1,0) = (2, 2)$, so this is the line of lecture 03.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Solving XOR
#
# XOR has $\mathbf{y} = (-1, 1, 1, -1)$. Guess that all four corners lie on the margin. With the kernel $(\mathbf{a}\cdot\mathbf{b})^2$, the first gives $b = -1$ again, and the others give
#
# $$\begin{gathered} \alpha_2 + \alpha_4 - 1 = 1, \qquad \alpha_3 + \alpha_4 - 1 = 1, \\ \alpha_2 + \alpha_3 + 4\alpha_4 - 1 = -1. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Put $\alpha_2 = \alpha_3 = 2 - \alpha_4$ into the last: $4 + 2\alpha_4 = 0$. So $\alpha_4 = -2$ and $\alpha_2 = \alpha_3 = 4$, and the zero sum gives $\alpha_1 = -6$. Each sign matches its label.

# %% [markdown] slideshow={"slide_type": "slide"}
# With $\boldsymbol\alpha = (-6, 4, 4, -2)$ and $b = -1$, the score at a point $(x_1, x_2)$ is
#
# $$\begin{aligned} f(\mathbf{x}) &= 4x_2^2 + 4x_1^2 - 2(x_1 + x_2)^2 - 1 \\ &= 2(x_1 - x_2)^2 - 1. \end{aligned}$$

# %% [markdown]
# In the features $(x_1^2, x_2^2, \sqrt2\,x_1x_2)$ this is lecture 05's $\mathbf{w} = (2, 2, -2\sqrt2)$, found here without lifting a single point.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict.** Lecture 05 needed a calculation to show that this solution takes $C \ge 6$. Can you read that off $\boldsymbol\alpha$? Which corner is the first to violate the margin as $C$ falls?
#
# <details><summary>Answer</summary>
#
# No $y_i\alpha_i$ may exceed $C$, and the largest is $y_1\alpha_1 = 6$. Below that, $(0,0)$ is bound and slips inside the margin.
#
# </details>

# %% tags=["hide-input"]
# Solve OR and XOR with the exact solver, and print α, b and the scores
_, y_or = datasets.or_gate()
for name, labels, kernel, C, expected in [
    ("OR", y_or, kernels.Linear(), 4, [-4, 2, 2, 0]),
    ("XOR", y_xor, square, 6, [-6, 4, 4, -2]),
    ("XOR", y_xor, square, 1, [-1, 1, 1, -1]),
]:
    gate = KernelSVM(kernel, C).fit(corners, labels)
    assert np.allclose(gate.alpha_, expected, atol=1e-4)  # guard
    f = gate.decision_function(corners)
    print(f"{name:3} at C = {C}:  α = {gate.alpha_.round(3) + 0}  b = {gate.b_:+.0f}  f = {f.round(3)}")

# %% [markdown]
# The solver agrees with both hand solutions. At $C = 1$, all four corners are bound and the first score has the wrong sign.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A kernel is a fold
#
# Lecture 05 solved XOR by folding the plane with $\phi(\mathbf{x}) = (x_1 + x_2 - 1)^2$.

# %% [markdown]
# Any feature map gives a kernel, and `KernelSVM` accepts any function that returns a Gram matrix, so we can set that fold beside our solution.

# %%
def fold(A, B):
    return features.diagonal_fold(A) @ features.diagonal_fold(B).T

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the three boundaries
around = plots.Limits((-0.6, 1.6), (-0.6, 1.6))
cases = [(fold, 6, "Lecture 05's fold, C = 6"), (square, 6, "(a·b)², C = 6"), (square, 1, "(a·b)², C = 1")]
for ax, (kernel, C, title) in zip(plots.panels(3, 3.1, 2.8), cases, strict=True):
    gate = KernelSVM(kernel, C).fit(corners, y_xor)
    plots.boundary(gate, corners, y_xor, ax, title=title, margin=None, support=False, limits=around)

# %% [markdown] slideshow={"slide_type": "-"}
# In the middle, the SVM has found a fold that we did not design.

# %% [markdown]
# On the left, one cut through the folded plane unfolds into two parallel lines. Our $f = 2(x_1 - x_2)^2 - 1$ is the same trick along the other diagonal: the crease $x_1 = x_2$ lays the two blue corners on each other. The kernel offered every combination of $x_1^2$, $x_2^2$ and $x_1x_2$, and the SVM picked the one with the widest margin. On the right, $C$ is too small, and $(0,0)$ is misclassified.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ## 6. Overfitting and generalizing
#
# A model **generalizes** when it is about as good on new points as on its training set. It overfits when it fits the noise in its training labels, and so does worse on new points.
#
# **Predict.** On the moons at $C = 1$, which of $\gamma = 0.2$, 1 and 100 has the lowest training error? Which has the lowest test error?
#
# <details><summary>Answer</summary>
#
# The narrow terms of $\gamma = 100$ make no training mistake, and have the worst test error of the three. The best is $\gamma = 1$.
#
# </details>

# %%
def errors(model):
    return round(1 - model.score(X, y), 3), round(1 - model.score(X_test, y_test), 3)


models = {gamma: KernelSVM(kernels.RBF(gamma), C=1).fit(X, y) for gamma in (0.2, 1, 100)}
assert [errors(model) for model in models.values()] == [(0.14, 0.134), (0.08, 0.097), (0, 0.261)]  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the three boundaries over the noise-free moons
for ax, (gamma, model) in zip(plots.panels(3, 3.3, 3.0), models.items(), strict=True):
    training, test = errors(model)
    title = f"γ = {gamma}, {len(model.support_)} support vectors\nerror: train {training:.0%}, test {test:.1%}"
    plots.boundary(model, X, y, ax, title=title, margin=None, support=False, limits=window)
    draw_moons(ax)

# %% [markdown]
# At $\gamma = 0.2$ the model underfits: its boundary bends too little, and both errors are high. At $\gamma = 100$ it overfits. Each example resembles only itself and its very nearest neighbors, so one class shrinks to islands around its training points, and everywhere else $b$ decides. The next figure shows both errors over the whole range of $\gamma$.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the training and test errors against γ
gammas = np.logspace(-2, 2, 25)
training, test = 100 * np.array([errors(KernelSVM(kernels.RBF(gamma), C=1).fit(X, y)) for gamma in gammas]).T
(ax,) = plots.panels(1, 5.2, 3.0)
ax.semilogx(gammas, training, "--", color=plots.GRAY, label="training")
ax.semilogx(gammas, test, color=plots.GREEN, label="test")
ax.set(title="Only the test error turns back up", xlabel="γ (at C = 1)", ylabel="error (%)")
ax.legend();

# %% [markdown] slideshow={"slide_type": "fragment"}
# Never choose $\gamma$ by training error. Choose it on points held out from training, as [lecture 08](08_svms_in_practice.ipynb) shows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Fitting any labels
#
# Can an SVM fit *any* labels? Suppose $K$ is invertible. Then $\boldsymbol\alpha = K^{-1}\mathbf{y}$ and $b = 0$ **interpolate** them: $f_i = y_i$ for every example, with no hinge loss and $J = \tfrac12\mathbf{y}^\top K^{-1}\mathbf{y}$. A single mistake costs at least $C$. So once $C$ exceeds that $J$, the optimum makes no mistake.

# %% [markdown] slideshow={"slide_type": "slide"}
# This guarantee rests on three conditions:
#
# 1. The kernel is **strictly positive definite**: its Gram matrix on distinct points has only positive eigenvalues. The RBF is (we quote this). A polynomial kernel is not, since its rank cannot exceed its number of features.
# 2. $C$ is large enough.
# 3. No point appears with both labels.

# %% [markdown] slideshow={"slide_type": "slide"}
# We shuffle the moons' labels, so that there is nothing to learn. Then we change the kernel, lower $C$, or give one point both labels.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Count the training mistakes on shuffled labels, in four settings
shuffled, narrow = np.random.RandomState(0).permutation(y), kernels.RBF(gamma=30)
enough = shuffled @ np.linalg.solve(narrow(X, X), shuffled) / 2
print(f"with γ = 30, any C above ½ yᵀK⁻¹y = {enough:,.0f} is enough\n")
for name, kernel, C, rows, labels in [
    ("RBF with γ = 30, C = 10,000", narrow, 10_000, X, shuffled),
    ("  but the kernel (1 + a·b)²", kernels.Polynomial(2, gamma=1.0, coef0=1.0), 10_000, X, shuffled),
    ("  but C = 1", narrow, 1, X, shuffled),
    ("  but one point with both labels", narrow, 10_000, np.vstack([X, X[0]]), np.append(shuffled, -shuffled[0])),
]:
    mistakes = np.sum(KernelSVM(kernel, C).fit(rows, labels).predict(rows) != labels)
    assert (mistakes == 0) == name.startswith("RBF")  # guard
    print(f"{name:33} training mistakes: {mistakes}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# When all three conditions hold, the SVM fits pure noise perfectly. A training error of zero, by itself, proves nothing.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why it can still generalize
#
# If it can fit anything, why trust it? Lecture 02 bounds the gap between the true and the training loss by a complexity term that grows with $R\lVert\mathbf{w}\rVert/\sqrt N$. **The number of features does not appear.** In feature space, the kernel gives both lengths:
#
# $$R^2 = \max_{\mathbf{x}} k(\mathbf{x}, \mathbf{x}), \qquad \lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha.$$
#
# For the RBF, $R = 1$ at every $\gamma$. So the gap is small if $\lVert\mathbf{w}\rVert$ is small beside $\sqrt N$.

# %% [markdown]
# Fitting noise takes a long $\mathbf{w}$, as section 9 of lecture 06 showed. Here is $R\lVert\mathbf{w}\rVert/\sqrt N$ for our model of the moons, and for the one that fitted the `shuffled` labels.

# %%
def complexity(model):  # R‖w‖/√N for an RBF model trained on X, with R = 1
    alpha, K = model.alpha_, model.kernel_(X, X)
    return np.sqrt(alpha @ K @ alpha / len(X))


noise_model = KernelSVM(kernels.RBF(gamma=30), C=10_000).fit(X, shuffled)
print(f"true labels: {complexity(svm):.2f}    shuffled labels: {complexity(noise_model):.2f}")
assert round(complexity(svm), 2) == 0.4 and complexity(noise_model) > 4  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# The SVM *could* fit any labels, but only with a long $\mathbf{w}$, and its objective penalizes exactly that length. When the labels follow a smooth pattern, a short $\mathbf{w}$ fits them. More data then needs little more length, so $R\lVert\mathbf{w}\rVert/\sqrt N$ falls.

# %% [markdown]
# ### What C and γ do to ‖w‖
#
# **Raising $C$ never shortens $\mathbf{w}$,** since it makes a lower loss worth more length. $C$ also caps the length. The model $f = 0$ has $J = CN$, and the optimum is no worse, so $\lVert\mathbf{w}\rVert^2 \le 2CN$.
#
# **$\gamma$ decides which functions are short.** With a small $\gamma$, the terms are broad and nearly cancel, so a sharp bend takes a very long $\mathbf{w}$. With a large $\gamma$, $K$ is nearly the identity, and no example helps to fit another. Each then needs its own $\alpha_i \approx y_i$, if $C$ allows it. So $\lVert\mathbf{w}\rVert^2 \approx N$, and $R\lVert\mathbf{w}\rVert/\sqrt N$ is near 1, which guarantees nothing.
#
# Lecture 02's bound is about the ramp loss, the hinge loss capped at 1. So we measure that gap: the mean ramp loss on the test points, minus that on the training points.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw R‖w‖/√N and the measured gap, against C and against γ
def ramp_gap(model):
    training, test = (np.clip(1 - labels * model.decision_function(rows), 0, 1).mean()
                      for rows, labels in ((X, y), (X_test, y_test)))
    return test - training


values = np.logspace(-2, 2, 13)
left, right = plots.panels(2, 4.3, 3.0)
for ax, name, title, fits in [
    (left, "C (at γ = 1)", "A larger C lengthens w", [KernelSVM(rbf, C).fit(X, y) for C in values]),
    (right, "γ (at C = 1)", "A large γ opens the gap", [KernelSVM(kernels.RBF(gamma), 1).fit(X, y) for gamma in values]),
]:
    ax.semilogx(values, [complexity(model) for model in fits], "--", color=plots.PURPLE, label="R‖w‖/√N")
    ax.semilogx(values, [ramp_gap(model) for model in fits], color=plots.GREEN, label="gap in ramp loss")
    ax.set(title=title, xlabel=name, ylim=(-0.08, 1.55))
    assert all(ramp_gap(model) < complexity(model) for model in fits)  # guard
left.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# The measured gap, test loss minus training loss, stays below $R\lVert\mathbf{w}\rVert/\sqrt N$. A short $\mathbf{w}$ keeps the gap small. A long one allows a large gap, but does not force it.

# %% [markdown]
# A small gap is not enough, either: at the far left of both panels the model underfits, and its training and test losses are both high.
#
# This figure shows the bound's main quantity, and is not the theorem itself. The theorem has a factor of 2 and a term for confidence, it leaves out $b$, and it fixes the limit on $\lVert\mathbf{w}\rVert$ before seeing the data. With 100 examples it is too loose to be of use as a number. [Lecture 13](13_why_it_generalizes.ipynb) proves such a bound, and measures how loose it is.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### C and γ together
#
# $\gamma$ sets how narrow the RBF terms are, and $C$ caps their height.
#
# **Predict.** At $\gamma = 1$, raise $C$ from 1 to 1,000. Which of these fall: the training error, the test error, the number of support vectors?
#
# <details><summary>Answer</summary>
#
# All but the test error. Slack costs more, so the margin narrows and holds fewer examples. Taller terms bend the boundary around single noisy points, which hurts on new ones.
#
# </details>

# %% [markdown]
# The next lab gives you both hyperparameters. Each of its gaps is the test value minus the training value. Its margin width is $2/\lVert\mathbf{w}\rVert$, a distance in feature space, where the data's radius is $R = 1$.

# %% slideshow={"slide_type": "slide"}
labs.c_and_gamma()

# %% [markdown]
# Things to try (click a slider's number to type a value):
#
# 1. Raise $C$ to 1,000. The support vectors fall from 45 to 23 and the training error to 3%, but the test error rises to 13%. The length $\lVert\mathbf{w}\rVert$ grows from 4.03 to 76.3.
# 2. Keep that $C$ and lower γ to 0.2. The test error returns to about 10%. One hyperparameter can make up for the other, so tune them together.
# 3. Set $C$ to 1 and γ to 100. The crosses vanish on the left, and on the right they fill the space between the islands. Now $R\lVert\mathbf{w}\rVert/\sqrt N$ is 0.93, and the gap in ramp loss is 0.77. That $\mathbf{w}$ is much shorter than in step 1, and yet the test error is twice as high. An upper bound does not rank models, so choose $C$ and $\gamma$ on held-out data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. The same model in scikit-learn
#
# `SVC` minimizes the same objective. It keeps the nonzero $\alpha_i$ in `dual_coef_[0]`, and $b$ in `intercept_[0]`. We compare it with `svm`, our exact solution for the kernel `rbf`.

# %% [markdown]
# Those $\alpha_i$ are signed like ours, so do not multiply them by $y_i$ again. The support vectors are in `support_vectors_`, and their row numbers in `support_`.

# %% slideshow={"slide_type": "-", "code": true}
svc = SVC(kernel="rbf", gamma=1.0, C=1, tol=1e-8).fit(X, y)
f_svc = svc.decision_function(X_test)
ours = svm.alpha_[svc.support_]
print("same α:", np.allclose(svc.dual_coef_[0], ours, atol=1e-3))
print("same f:", np.allclose(f_svc, svm.decision_function(X_test), atol=1e-4))

# %% [markdown]
# `SVC` also takes a kernel of your own, in two ways. A **callable** kernel is a function like `fold` or `rbf`. With a **precomputed** kernel, you pass Gram matrices in place of the data: $N \times N$ to fit, and to predict, a row for each new point and a column for each *training* example. Either way `support_vectors_` stays empty, so use `support_`.

# %%
called = SVC(kernel=rbf, C=1, tol=1e-8).fit(X, y)
precomputed = SVC(kernel="precomputed", C=1, tol=1e-8).fit(rbf(X, X), y)
print("callable agrees:   ", np.allclose(called.decision_function(X_test), f_svc, atol=1e-4))
print("precomputed agrees:", np.allclose(precomputed.decision_function(rbf(X_test, X)), f_svc, atol=1e-4))
assert called.support_vectors_.size == precomputed.support_vectors_.size == 0  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The default γ
#
# Recall from lecture 06 that the default `gamma="scale"` is 2 on the corners. So `SVC(kernel="poly", degree=1)` uses $2\,\mathbf{a}\cdot\mathbf{b}$ on OR, and twice the kernel needs only half of our $\boldsymbol\alpha = (-4, 2, 2, 0)$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Fit OR with γ = 1 and with the default, and print α and the scores
for gamma, expected in (1.0, [-4, 2, 2]), ("scale", [-2, 1, 1]):
    gate = SVC(kernel="poly", degree=1, gamma=gamma, C=10, tol=1e-8).fit(corners, y_or)
    assert np.allclose(gate.dual_coef_[0], expected)  # guard
    print(f"gamma = {gamma:<5}  α = {gate.dual_coef_[0].round(3)}  f = {gate.decision_function(corners).round(3)}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The scores are the same, and the zero $\alpha_4$ is not stored. An $\boldsymbol\alpha$ means nothing without its kernel, so always write $\gamma$ out.

# %% [markdown]
# Both fits use $C = 10$, which is large enough for the hard margin. The default $C = 1$ is not.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. A published experiment: the skin of the orange
#
# Does a kernel make the choice of features unimportant? Hastie, Tibshirani and Friedman test this in *The Elements of Statistical Learning* (second edition, section 12.3.4, Table 12.2).
#
# Both classes have four standard normal features, but the second keeps only points with $9 \le \lVert\mathbf{x}\rVert^2 \le 16$. It surrounds the first as the skin surrounds an orange. A second problem adds six features of pure noise.

# %%
def orange(n, random):
    """n points of each class. Columns 0 to 3 decide the class, and 4 to 9 are noise."""
    points = random.normal(size=(40 * n, 10))
    r2 = np.sum(points[:, :4] ** 2, axis=1)
    skin = points[(r2 >= 9) & (r2 <= 16)][:n]
    return np.vstack([random.normal(size=(n, 10)), skin]), np.repeat([-1, 1], n)

# %% [markdown]
# The best possible rule answers "skin" exactly when $9 \le \lVert\mathbf{x}\rVert^2 \le 16$ in the first four features. It errs only on those points of the first class that fall there. Its error, called the **Bayes error**, is half the chance of falling there, since that class is half of the data. A sum of four squared standard normal numbers has the *chi-squared* distribution with 4 degrees of freedom, so SciPy's `chi2` gives that chance. The book's value is 0.029.

# %%
print(f"Bayes error: {(chi2.cdf(16, df=4) - chi2.cdf(9, df=4)) / 2:.3f}")

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** The kernels are $(1 + \mathbf{a}\cdot\mathbf{b})^p$ for $p = 1$, 2, 5 and 10. Each includes the features of the ones before it. Which has the lowest test error? Do the noise features matter?
#
# <details><summary>Answer</summary>
#
# Degree 2 is best: it is the lowest degree that can draw a sphere. The noise features hurt every curved boundary, because the kernel gives them as much weight as the useful ones.
#
# </details>

# %% [markdown]
# The book trains on 100 points of each class, tests on 1,000 points, and averages 50 simulations. It chooses $C$ for the lowest *test* error. That flatters every model, so never do it to report a model of your own. We follow the same recipe, but with 10 simulations to save time, and we also try 50 points of each class. Beside each mean we print its *standard error*, which estimates how far chance alone moves that mean.
#
# The values of these kernels differ by many powers of ten, so we divide each by its mean $k(\mathbf{x}_i, \mathbf{x}_i)$. That only rescales $C$ (problem 3), and lets one list of $C$'s serve them all. The argument `SVM` lets us repeat a fit with `SVC`, as a check.

# %%
def lowest_test_error(p, X, y, X_test, y_test, SVM=KernelSVM):
    kernel = kernels.Polynomial(p, gamma=1.0, coef0=1.0)
    K, K_test = kernel(X, X), kernel(X_test, X)
    K, K_test = K / np.diag(K).mean(), K_test / np.diag(K).mean()
    fits = (SVM(kernel="precomputed", C=C).fit(K, y) for C in (0.1, 1, 10, 100, 1000, 10_000))
    return min(1 - model.score(K_test, y_test) for model in fits)

# %% slideshow={"slide_type": "slide"} tags=["hide-input", "varies"]
# Run the simulations, and print the mean test errors beside the book's
book = {(4, 1): 0.450, (4, 2): 0.078, (4, 5): 0.180, (4, 10): 0.230,
        (10, 1): 0.472, (10, 2): 0.152, (10, 5): 0.370, (10, 10): 0.434}
runs = {(n, d, p): [] for n in (100, 50) for d, p in book}
for seed in range(10):
    random = np.random.RandomState(seed)
    new, new_labels = orange(500, random)
    for n in 50, 100:
        rows, labels = orange(n, random)
        for d, p in book:
            runs[n, d, p].append(lowest_test_error(p, rows[:, :d], labels, new[:, :d], new_labels))
average = {key: np.mean(run) for key, run in runs.items()}
standard_error = {key: np.std(run, ddof=1) / np.sqrt(len(run)) for key, run in runs.items()}

print("test error ± standard error   the book   100 per class   50 per class")
for (d, p), published in book.items():
    cells = "   ".join(f"{average[n, d, p]:.3f} ± {standard_error[n, d, p]:.3f}" for n in (100, 50))
    print(f"{d - 4} noise features, degree {p:<2}   {published:<8.3f}   {cells}")
wins = sum(np.sum(np.less(runs[100, d, 2], np.minimum(runs[100, d, 5], runs[100, d, 10]))) for d in (4, 10))
print(f"\nat 100 per class, degree 2 beats both 5 and 10 on the same data in {wins} of 20 runs")
apart = max(abs(lowest_test_error(p, rows[:, :d], labels, new[:, :d], new_labels, SVC) - runs[100, d, p][-1]) for d, p in book)
print(f"in the last simulation, the errors of SVC differ from ours by at most {apart:.3f}")
assert apart < 0.005  # guard
assert wins == 20 and all(average[100, 10, p] > average[100, 4, p] + 0.03 for p in (2, 5, 10))  # guard
assert all(book[d, p] - average[100, d, p] > 3 * standard_error[100, d, p] for d, p in book if p > 1)  # guard
assert all(abs(book[d, p] - average[50, d, p]) < 2 * standard_error[50, d, p] for d, p in book)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The pattern is the book's. Its numbers match ours at 50 points per class, and not at 100.

# %% [markdown]
# **What agrees.** A line is little better than guessing, degree 2 is best, higher degrees are worse, and the noise features raise the error of every curved boundary.
#
# **What differs.** With the stated 100 points of each class, our errors for degrees 2, 5 and 10 are all lower than the book's, by more than three of our standard errors. That is too much to be chance, and our solver is not the cause, since `SVC` agrees with it. With 50 of each class, all eight are within two standard errors of the book's. So the table may have been made from 100 training points in all. That is only our inference: we do not have the authors' code, and a different scaling or list of $C$'s also moves the numbers.
#
# **What it teaches.** The bound of section 6 does not count features, but it does not promise that a short $\mathbf{w}$ fits the data. Noise features and needless degrees make $R^2 = \max\,(1 + \lVert\mathbf{x}\rVert^2)^p$ far larger. Scaling every feature alike would be harmless, since $\mathbf{w}$ would shrink to match. But here most of the added length lies in features that do not help to draw the sphere. The kernel must still suit the problem.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - The best $\mathbf{w}$ is $\sum_i\alpha_i\phi(\mathbf{x}_i)$. So $f(\mathbf{x}) = \sum_i\alpha_i k(\mathbf{x}_i, \mathbf{x}) + b$ and $\lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha$, and the features are never needed.
# - Descent in $\boldsymbol\alpha$ nears the right $f$ slowly. Exact solvers maximize the dual, $\sum_i y_i\alpha_i - \tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha$, whose optimum equals the primal's.
# - Prediction costs one kernel value for each support vector. Every margin violator is one, and the free ones give $b$.
# - The gap between test and training loss is bounded through $R\lVert\mathbf{w}\rVert/\sqrt N$, whatever the number of features. For the RBF, $R = 1$.
# - With a large $\gamma$ and $C$, an RBF SVM can fit pure noise. Choose both on held-out data.

# %% [markdown]
# ## Problems
#
# **1. Two points.** Let $y_1 = -1$, $y_2 = 1$, $K_{11} = K_{22} = 1$ and $K_{12} = \tfrac12$. Find $\boldsymbol\alpha$, $b$ and the margin's width for a large $C$. Then find every optimal $b$ at $C = 1$.
#
# <details><summary>Hint</summary>
#
# Use the zero sum to write $\boldsymbol\alpha$ with one unknown, and put both points on the margin. The width comes from $\lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha$. At $C = 1$, check your $\boldsymbol\alpha$ against the optimality conditions of section 4.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    r"$(\alpha_1, \alpha_2, b)$ for a large $C$": (-2, 2, 0),
    "The width for a large $C$": 1,
    "Least and greatest optimal $b$ at $C = 1$": (-1 / 2, 1 / 2),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The zero sum gives $\boldsymbol\alpha = (-a, a)$ for some number $a$, so $f_1 = -a/2 + b$ and $f_2 = a/2 + b$. With both points on the margin, $b = 0$ and $a = 2$, which needs $C \ge 2$. Then $\boldsymbol\alpha^\top K\boldsymbol\alpha = 4 + 4 - 4 = 4$, and the width is $2/\sqrt4 = 1$. That is the distance between the points in feature space, $\sqrt{K_{11} + K_{22} - 2K_{12}}$, as it should be.
#
# At $C = 1$ both are bound, so $a = 1$. The conditions ask only that $y_1 f_1 = \tfrac12 - b \le 1$ and $y_2 f_2 = \tfrac12 + b \le 1$. Every $b$ from $-\tfrac12$ to $\tfrac12$ is optimal: what one hinge loss gains, the other loses. `KernelSVM` returns the midpoint.
#
# </details>

# %% [markdown]
# **2. XOR with the RBF.** Solve XOR with the RBF kernel and a large $C$. Try $\boldsymbol\alpha = a\,\mathbf{y}$ and $b = 0$, and write $q = e^{-\gamma}$. What $C$ is large enough when $q = \tfrac12$, and as $\gamma \to 0$?
#
# <details><summary>Hint</summary>
#
# Pick one corner, and write its kernel value with each of the four corners in terms of $q$. By symmetry, the single equation $y_i f_i = 1$ then fixes $a$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({r"The smallest such $C$ when $q = \tfrac12$": 4})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Each corner has kernel value 1 with itself, $q$ with its two neighbors, which have the other label, and $q^2$ with the opposite corner, which has its own label. So $y_i f_i = a(1 - 2q + q^2) = a(1 - q)^2$. All four lie on the margin when $a = 1/(1 - q)^2$. The $\alpha_i$ sum to zero, so this is optimal if $C \ge a$.
#
# For $q = \tfrac12$, $a = 4$. As $\gamma \to 0$, $q \to 1$ and $a$ grows without limit. Broad terms nearly cancel, so they must be tall. That is why a small $\gamma$ calls for a large $C$.
#
# </details>

# %% [markdown]
# **3. Scaling the kernel.** Show that the kernel $s\,k$ with the cost $C$ gives the same $f$ as the kernel $k$ with the cost $sC$, for any $s > 0$. Which problem does `SVC(kernel="poly", degree=2, C=1)` then solve on XOR?
#
# <details><summary>Hint</summary>
#
# Write section 2's objective with the Gram matrix $sK$, and rescale $\boldsymbol\alpha$ so that the scores contain $K$ alone. For `SVC`, section 7 says which $\gamma$ it uses by default.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({r"The equivalent $C$ for the kernel $(\mathbf{a}\cdot\mathbf{b})^2$": 4})

# %% [markdown]
# <details><summary>Solution</summary>
#
# With the Gram matrix $sK$, put $\boldsymbol\beta = s\boldsymbol\alpha$. The scores are $sK\boldsymbol\alpha + b = K\boldsymbol\beta + b$, and with $H$ for the sum of their hinge losses,
#
# $$\tfrac12 s\,\boldsymbol\alpha^\top K\boldsymbol\alpha + CH = \frac1s\Bigl(\tfrac12\boldsymbol\beta^\top K\boldsymbol\beta + sCH\Bigr).$$
#
# The factor $1/s$ does not move the minimum, and the bracket is the objective for $k$ with the cost $sC$.
#
# On the corners `gamma="scale"` is 2, so the kernel is $(2\,\mathbf{a}\cdot\mathbf{b})^2 = 4(\mathbf{a}\cdot\mathbf{b})^2$. This is our XOR problem at $C = 4$. That is short of 6, so guess that $(0,0)$ is bound, with $\beta_1 = -4$, and that the others lie on the margin. By symmetry $\beta_2 = \beta_3$. The zero sum, $f_2 = 1$ and $f_4 = -1$ then say
#
# $$\begin{gathered} 2\beta_2 + \beta_4 = 4, \qquad \beta_2 + \beta_4 + b = 1, \\ 2\beta_2 + 4\beta_4 + b = -1. \end{gathered}$$
#
# So $\boldsymbol\beta = (-4, 2.8, 2.8, -1.6)$ and $b = -0.2$, which meet the optimality conditions. The scores are $(-0.2, 1, 1, -1)$: every sign is right, but $(0,0)$ lies inside the margin.
#
# </details>

# %% [markdown]
# **4. A lookup table.** As $\gamma \to \infty$ on distinct points, $K$ becomes the identity matrix. With 60 positive examples, 40 negative ones and a large $C$, find $\boldsymbol\alpha$ and $b$. What does the model predict at a new point?
#
# <details><summary>Hint</summary>
#
# Guess that every example is on the margin, and write $f_i = y_i$ with $K$ as the identity. Then add up all 100 equations.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({
    r"$\alpha_i$ of a positive example, then of a negative one": (4 / 5, -6 / 5),
    "$b$": 1 / 5,
    "The label predicted at a new point": 1,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Put every example on the margin: $f_i = \alpha_i + b = y_i$. Summing over $i$, with $\sum_i\alpha_i = 0$, gives $100\,b = 60 - 40$, so $b = 0.2$. Then $\alpha_i = 0.8$ for the positives and $-1.2$ for the negatives, which is optimal for $C \ge 1.2$.
#
# At a new point every kernel value is 0, so $f = 0.2$. The model is a lookup table that answers with the majority class for anything it has not seen.
#
# </details>

# %% [markdown]
# **5. Another descent.** Take one subgradient step in $\mathbf{w}$, starting from $\mathbf{w} = \sum_i\alpha_i\phi(\mathbf{x}_i)$. Write it as an update of $\boldsymbol\alpha$. How does it differ from the step of section 3?
#
# <details><summary>Hint</summary>
#
# Take the subgradient in $\mathbf{w}$ from lecture 03, section 5, with $\phi(\mathbf{x}_i)$ in place of $\mathbf{x}_i$. Substitute the sum for $\mathbf{w}$, and collect the coefficient of each $\phi(\mathbf{x}_i)$.
#
# </details>
#
# <details><summary>Solution</summary>
#
# The subgradient is $\mathbf{w} - C\sum_i v_i y_i\phi(\mathbf{x}_i) = \sum_i(\alpha_i - Cv_iy_i)\,\phi(\mathbf{x}_i)$. It lies in the span, so the step is
#
# $$\boldsymbol\alpha \leftarrow \boldsymbol\alpha - \eta\,(\boldsymbol\alpha - C\,\mathbf{v}\circ\mathbf{y}).$$
#
# The factor $K$ is gone. Between kinks, $\mathbf{e} = \boldsymbol\alpha - C\,\mathbf{v}\circ\mathbf{y}$ now shrinks by the factor $1 - \eta$ in every direction, whatever the eigenvalues. The direction of steepest descent depends on the coordinates, and $\boldsymbol\alpha$ is a badly stretched set of coordinates for $\mathbf{w}$. The kinks remain, so $\eta$ must still shrink.
#
# </details>

# %% [markdown]
# **6. Where the theorem fails.** Take $(1, 2)$ with label $+1$ and $(-1, -2)$ with label $-1$, and a hard margin. Minimize $|w_1| + |w_2|$ in place of $\tfrac12\lVert\mathbf{w}\rVert^2$. Is the best $\mathbf{w}$ in the span of the examples?
#
# <details><summary>Hint</summary>
#
# Add the two margin constraints, so that $b$ cancels. Then ask which weight meets the resulting constraint at the smaller penalty.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 6. Run it unopened: its code holds the answers
answer_box({"The best $(w_1, w_2)$": (0, 1 / 2)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Adding the constraints $w_1 + 2w_2 + b \ge 1$ and $w_1 + 2w_2 - b \ge 1$ gives $w_1 + 2w_2 \ge 1$. Weight on $w_2$ goes twice as far, so the best choice is $\mathbf{w} = (0, \tfrac12)$ with $b = 0$, and its penalty is $\tfrac12$. It is not a multiple of $(1, 2)$. Its projection onto the span, $(\tfrac15, \tfrac25)$, has the larger penalty $\tfrac35$. The proof needed Pythagoras, which this penalty does not obey.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("07")

# %% [markdown]
# ## Next
#
# In [assignment 5](assignments/a5_kernel_svm.ipynb) you build a kernel SVM from four small functions. Then you give the perceptron a kernel, and shrink your model to a handful of examples.
#
# You now have the whole method, from a line to a kernel SVM. Try it on data of your own. The playground takes an array or a DataFrame with any two labels, and lets you change the kernel, $C$ and $\gamma$. For two DataFrames with a label column named `"species"`:
#
# ```python
# labs.playground(training_rows, "species", test=(held_out_rows, "species"), columns=["length", "mass"])
# ```
#
# `test=` adds a test error, and `columns=` picks the two features to open on. Columns that are far from unit size start with **standardize** ticked. Add `train=my_train` to draw your own trainer's boundary beside the course's. The lab fits only the two features on show.
#
# Next, [lecture 13](13_why_it_generalizes.ipynb) proves why a wide margin generalizes, which we have only quoted and measured. After it, [lecture 08](08_svms_in_practice.ipynb) puts the SVM to work on real data with any number of features: how to scale it, choose $C$ and $\gamma$, and measure the result.
