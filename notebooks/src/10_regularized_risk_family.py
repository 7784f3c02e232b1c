# %% [markdown] slideshow={"slide_type": "slide"}
# # 10 · The regularized risk family
#
# The SVM is a loss plus a regularizer. What do you get if you swap one of them?

# %% [markdown]
# **You will learn to** predict numbers with ridge and support vector regression, make an SVM choose its own features, detect unusual examples without any labels, and read from a loss or a regularizer how its model will behave.
#
# **Before you start,** know slack and subgradients from [lecture 03](03_linear_svm.ipynb), the representer theorem from [lecture 07](07_kernel_svm.ipynb), and cross-validation and paired differences from [lecture 08](08_svms_in_practice.ipynb).
#
# **Time:** about 1¾ hours, in two sittings: sections 1 to 4 on regression, and 5 to 8 on sparse and one-class SVMs. The six problems take about an hour more.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from itertools import pairwise

import numpy as np
from scipy.stats import sem
from sklearn import linear_model, svm
from sklearn.base import clone
from sklearn.datasets import load_diabetes
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import (
    KernelRidge,
    KernelSVR,
    LinearSVM,
    OneClassSVM,
    OneNormSVM,
    Ridge,
    ZeroNormSVM,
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


def paired(a, b):
    """Lecture 08's paired difference: the mean of a − b, and its standard error."""
    delta = np.subtract(a, b, dtype=float)
    return f"{delta.mean():+.1f} ± {sem(delta):.1f}"

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A loss plus a regularizer
#
# How heavy is this penguin? How far will this illness advance in a year? In **regression**, the **target** $y_i$ is any real number, and the score $f(\mathbf{x})$ is itself the prediction. The target minus the prediction is the **residual**, $r_i = y_i - f(\mathbf{x}_i)$. We will report a model's **error** as the mean of $|r_i|$.

# %% [markdown]
# ### Least squares
#
# Our data is synthetic: $N = 40$ points on the wave $\sin 2x$, with noise added, and 1,000 more to test on. To let a linear model bend, we make $f$ a weighted sum of $d = 20$ **RBF features**, which are bell-shaped bumps placed along the axis.

# %%
def wave(n, seed):
    random = np.random.RandomState(seed)
    x = random.uniform(-3, 3, n)
    return x[:, None], np.sin(2 * x) + 0.2 * random.normal(size=n)


def phi(X):
    return np.exp(-4 * (X - np.linspace(-3, 3, 20)) ** 2)


(X, y), (X_test, y_test) = wave(40, seed=0), wave(1000, seed=1)
grid = np.linspace(-3, 3, 300)[:, None]

# %% tags=["hide-input"]
# Define the test error, and how a fit is drawn
def error(f):
    return np.abs(y_test - f(X_test)).mean()


def show_fit(f, ax, name, targets=y):
    ax.plot(grid, np.sin(2 * grid), "--", color=plots.GREEN, lw=1.2, label="true wave")
    ax.plot(grid, f(grid), color=plots.INK, label="f")
    ax.plot(X, targets, "o", color=plots.PURPLE, ms=4, label="example")
    ax.set(title=f"{name}: test error {error(f):.2f}", xlabel="x", ylabel="y")
    ax.set(ylim=(-2.5, 2.5), xticks=[-3, 0, 3], yticks=[-2, 0, 2])
    plots.legend(ax)

# %% [markdown] slideshow={"slide_type": "slide"}
# We fit 40 noisy points on a wave. In $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$, the vector $\mathbf{x}$ holds the values of 20 RBF features. **Least squares**, the oldest way to choose weights, minimizes $\sum_i r_i^2$ and nothing else.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the features, and the least-squares fit
plain = linear_model.LinearRegression().fit(phi(X), y)
left, right = plots.panels(2, 4.6, 2.7)
left.plot(grid, phi(grid), color=plots.GRAY, lw=0.7)
left.plot(grid, phi(grid)[:, 7], color=plots.GRAY, lw=3)
left.set(title="The 20 features, one in bold", xlabel="x", ylabel="height", ylim=(0, 1.5), xticks=[-3, 0, 3], yticks=[0, 1])
show_fit(lambda X: plain.predict(phi(X)), right, "Least squares")

# %% tags=["hide-input"]
# Print two baselines, and the length of the weights
guess, best_possible = error(lambda X: y.mean()), error(lambda X: np.sin(2 * X[:, 0]))
print(f"test error of the mean target: {guess:.2f}; of the true wave: {best_possible:.2f}")
print(f"least squares has ‖w‖ = {np.linalg.norm(plain.coef_):.0f}")
assert np.allclose([guess, best_possible, error(lambda X: plain.predict(phi(X)))], [0.66, 0.16, 0.52], atol=0.005)  # guard

# %% [markdown]
# The curve passes close to every example, and swings wildly in the gaps. This is overfitting, and it takes huge weights that nearly cancel. Its test error is 0.52. Always guessing the mean target gives 0.66, and the true wave, which misses only by the noise, gives 0.16.

# %% [markdown]
# ### Regularized risk minimization
#
# Lecture 02 showed that a step $\Delta\mathbf{x}$ in the features can change the score by as much as $\lVert\mathbf{w}\rVert\,\lVert\Delta\mathbf{x}\rVert$. That holds in regression too, so the remedy is the same.

# %% [markdown] slideshow={"slide_type": "slide"}
# To stop the swings, penalize large weights:
#
# $$\text{minimize}\quad \Omega(\mathbf{w}) + C\sum_{i=1}^N \ell\bigl(y_i, f(\mathbf{x}_i)\bigr).$$
#
# The **loss** $\ell$ says what a bad prediction costs. The **regularizer** $\Omega$ says which weights we would prefer if there were no data. The hyperparameter $C$ trades one against the other, and $b$ is not penalized.

# %% [markdown]
# The sum of the losses is $N$ times the training risk, hence the name **regularized risk minimization**. If both parts are convex, so is their sum, and every local minimum is a global one.

# %% [markdown] slideshow={"slide_type": "slide"}
# Each choice of the two parts gives a model.
#
# | Model | Loss $\ell$ | Regularizer $\Omega$ |
# |---|---|---|
# | The SVM | hinge, $\max(0, 1 - yf)$ | $\tfrac12\lVert\mathbf{w}\rVert^2$ |
# | Ridge regression | squared, $r^2$ | $\tfrac12\lVert\mathbf{w}\rVert^2$ |
# | Support vector regression | $\max(0, \lvert r\rvert - \varepsilon)$, for a tolerance $\varepsilon$ | $\tfrac12\lVert\mathbf{w}\rVert^2$ |
# | The 1-norm SVM | hinge | $\sum_j \lvert w_j\rvert$ |
# | The 0-"norm" SVM | hinge | the number of nonzero $w_j$ |

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the losses and the regularizers
t = np.linspace(-2, 2, 401)
left, right = plots.panels(2, 4.2, 2.7)
left.plot(t, t**2, color=plots.GREEN, label="squared")
left.plot(t, np.maximum(0, abs(t) - 0.5), "--", color=plots.PURPLE, label="tolerance ε = 0.5")
left.set(title="Two losses for regression", xlabel="residual r", ylabel="loss")
right.plot(t, t**2 / 2, color=plots.GREEN, label="½ w²")
right.plot(t, abs(t), "--", color=plots.PURPLE, label="|w|")
right.plot(t, np.ones_like(t), ":", color=plots.INK, label="1, unless w = 0")
right.plot(0, 1, "o", color=plots.INK, mfc="white", ms=5)
right.plot(0, 0, "o", color=plots.INK, ms=4)
right.set(title="Three regularizers", xlabel="one weight w", ylabel="its cost")
for ax in left, right:
    ax.set(ylim=(-0.1, 3), xticks=[-2, 0, 2], yticks=[0, 1, 2, 3])
    ax.legend(loc="upper center")

# %% [markdown] slideshow={"slide_type": "fragment"}
# We will see that a flat stretch in the loss lets a model ignore *examples*, and that a kink at zero in the regularizer lets it ignore *features*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Ridge regression
#
# We change the loss first. **Ridge regression** minimizes $J = \tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i r_i^2$. This has no kinks, so we can set its slopes to zero and solve. Each $r_i$ has slope $-1$ in $b$, and $-\mathbf{x}_i$ in $\mathbf{w}$:
#
# $$\begin{aligned} \frac{\partial J}{\partial b} &= -2C\sum_i r_i = 0, \\ \nabla_{\mathbf{w}} J &= \mathbf{w} - 2C\sum_i r_i\,\mathbf{x}_i = \mathbf{0}. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# The slope in $b$ says that the residuals average to zero. With bars for means, $b = \bar y - \mathbf{w}\cdot\bar{\mathbf{x}}$.
#
# Let the matrix $A$ have the centered examples $\mathbf{x}_i - \bar{\mathbf{x}}$ as its rows.

# %% [markdown]
# Then $r_i = (y_i - \bar y) - \mathbf{w}\cdot(\mathbf{x}_i - \bar{\mathbf{x}})$. Since the residuals sum to zero, centering does not change $\sum_i r_i\mathbf{x}_i$, which is therefore $A^\top\mathbf{r}$. Since each column of $A$ sums to zero, $\bar y$ drops out of that product, and leaves $A^\top(\mathbf{y} - A\mathbf{w})$. Put this in the second equation and divide by $2C$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# With $I$ for the identity matrix, the zero slope in $\mathbf{w}$ becomes
#
# $$\Bigl(A^\top A + \frac{I}{2C}\Bigr)\mathbf{w} = A^\top\mathbf{y}.$$
#
# These are $d$ linear equations, one for each feature.

# %% [markdown]
# The code follows the two equations. The library's `Ridge` solves the same system by a route that loses fewer digits when columns are nearly equal.

# %%
def ridge(X, y, C):
    A = X - X.mean(axis=0)
    w = np.linalg.solve(A.T @ A + np.eye(A.shape[1]) / (2 * C), A.T @ y)
    return w, y.mean() - w @ X.mean(axis=0)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** As $C$ grows, we return to least squares. What does $f$ become as $C$ falls toward 0?
#
# <details><summary>Answer</summary>
#
# A flat line at the mean target. The weights go to zero, but $b$ is not penalized, so it goes to $\bar y$.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw ridge at three values of C
for C, ax in zip([0.01, 1, 10_000], plots.panels(3, 3.5, 2.6), strict=True):
    w, b = ridge(phi(X), y, C)
    show_fit(lambda X, w=w, b=b: phi(X) @ w + b, ax, f"C = {C:,}")
    theirs = linear_model.Ridge(alpha=1 / (2 * C)).fit(phi(X), y)  # guard
    assert np.allclose(w, theirs.coef_) and np.isclose(b, theirs.intercept_)  # guard
    assert np.allclose(w, solvers.ridge(phi(X), y, C)[0])  # guard

# %% [markdown]
# The smallest $C$ underfits, and the largest overfits. scikit-learn's `Ridge` gives the same three curves, if its argument `alpha` is our $1/(2C)$.
#
# Why does adding $I/(2C)$ cure the swings? Along an eigenvector of $A^\top A$ (lecture 06), the matrix just multiplies by its eigenvalue $\mu$. To solve for that part of $\mathbf{w}$, least squares divides by $\mu$, and ridge by $\mu + 1/(2C)$. So ridge keeps the share $\mu/(\mu + 1/(2C))$ of it. Where $\mu$ is large, the examples vary a lot, and ridge changes little. Where $\mu$ is tiny, they tell us almost nothing. Least squares then magnifies the noise, and ridge keeps next to none of it.

# %% tags=["hide-input"]
# Print the share that ridge keeps along the first and last eigenvectors
A = phi(X) - phi(X).mean(axis=0)
mu, directions = np.linalg.eigh(A.T @ A)
kept = (ridge(phi(X), y, C=1)[0] @ directions) / (plain.coef_ @ directions)
assert np.allclose(kept, mu / (mu + 0.5))  # guard
print(f"at C = 1, ridge keeps {kept[-1]:.1%} where μ = {mu[-1]:.1f}, and {kept[0]:.3%} where μ = {mu[0]:.5f}")

# %% [markdown]
# ## 3. Kernel ridge
#
# We placed those features by hand, which is hopeless with ten inputs: a grid of 20 along each axis would need $20^{10}$ of them. The RBF kernel centers one kernel function on each example instead. The representer theorem holds for any loss, and here you can see it directly.

# %% [markdown] slideshow={"slide_type": "slide"}
# With a kernel's features $\phi(\mathbf{x}_i)$ in place of $\mathbf{x}_i$, the zero slope in $\mathbf{w}$ says
#
# $$\mathbf{w} = \sum_i \alpha_i\,\phi(\mathbf{x}_i), \qquad \alpha_i = 2C\,r_i.$$
#
# Think of the coefficient $\alpha_i$ as how hard example $i$ pulls on the curve. Here it is proportional to the residual.

# %% [markdown] slideshow={"slide_type": "fragment"}
# With the Gram matrix $K$, and $\mathbf{1}$ for a vector of ones, the residuals are $\mathbf{r} = \mathbf{y} - K\boldsymbol\alpha - b\mathbf{1}$. They must equal $\boldsymbol\alpha/(2C)$ and sum to zero, which is again a linear system:
#
# $$\Bigl(K + \frac{I}{2C}\Bigr)\boldsymbol\alpha + b\mathbf{1} = \mathbf{y}, \qquad \sum_i\alpha_i = 0.$$

# %% [markdown]
# With $M$ for the matrix in brackets, $\boldsymbol\alpha = M^{-1}\mathbf{y} - b\,M^{-1}\mathbf{1}$. The code calls $M$ `system`, and writes this as `u - b * v`, whose entries sum to zero when `b = u.sum() / v.sum()`. It subtracts the mean target first, and adds it back to $b$.

# %%
show_source(solvers.kernel_ridge)

# %% [markdown]
# Given the dot products of our 20 features, it should find section 2's model by another route: 40 unknown $\alpha_i$ in place of 20 weights.

# %%
alpha, b = solvers.kernel_ridge(phi(X) @ phi(X).T, y, C=1)
w, b_ridge = ridge(phi(X), y, C=1)
assert np.allclose(alpha @ phi(X), w) and np.isclose(b, b_ridge)  # guard
assert np.allclose(alpha, 2 * (y - phi(X) @ w - b))  # guard
print(f"first weights from α: {(alpha @ phi(X))[:3].round(4)}, and from ridge: {w[:3].round(4)}")

# %% [markdown]
# Solving $d$ equations takes about $d^3$ operations, and $N$ equations about $N^3$, so take the smaller system when you have the choice. scikit-learn's `KernelRidge` has no $b$, so center the targets before you use that one.
#
# | Ridge and kernel ridge | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$, or $\sum_i \alpha_i k(\mathbf{x}_i, \mathbf{x}) + b$ |
# | Evaluation | $\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i r_i^2$ |
# | Optimization | One linear system |

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### One bad target
#
# **Predict.** We fit the RBF kernel, with $\gamma = 1$ and $C = 1$. How many of the 40 $\alpha_i$ will be zero? And what happens if one target is mistyped, so that it is too large by 10?
#
# <details><summary>Answer</summary>
#
# None is zero, since that would need a residual of exactly zero, which noisy data all but rules out. The mistyped target has by far the largest residual, so it has the largest $\alpha_i$, and drags the curve away from its neighbors.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Fit kernel ridge with and without the mistyped target
rbf, bad = kernels.RBF(gamma=1.0), np.argmin(abs(X[:, 0] + 0.8))
y_typo = y + 10 * (np.arange(len(y)) == bad)
clean, misled = (KernelRidge(rbf, C=1).fit(X, targets) for targets in (y, y_typo))


def show_typo(before, after, ax, name):
    label = f"f before the typo:\ntest error {error(before.predict):.2f}"
    show_fit(after.predict, ax, f"{name} with one typo", y_typo)
    ax.plot(grid, before.predict(grid), ":", color=plots.INK, lw=1.4, label=label)
    ax.plot(X[bad], 2.35, "^", color=plots.PURPLE)
    ax.text(X[bad, 0] + 0.2, 2.3, f"off the top, at y = {y_typo[bad]:.1f}", va="center")
    plots.legend(ax)


show_typo(clean, misled, plots.panels(1, 7.5, 3.4)[0], "Kernel ridge");
assert len(clean.support_) == 40 and error(misled.predict) > 1.5 * error(clean.predict)  # guard

# %% [markdown]
# ## 4. Support vector regression
#
# Kernel ridge must keep every training example, and one outlying target can ruin it. Both faults come from the slope of the loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# Repeat ridge's derivation with any loss $\ell(r)$ of the residual, and $2r_i$ becomes its slope $\ell'(r_i)$:
#
# $$\alpha_i = C\,\ell'(r_i), \qquad \sum_i\alpha_i = 0.$$
#
# So the shape of the loss decides the coefficients. To ignore examples that are already fitted well, make the loss flat near zero. To limit the influence of an outlier, make the loss straight far out.

# %% [markdown] slideshow={"slide_type": "slide"}
# The **$\varepsilon$-insensitive loss** is flat up to $\varepsilon$ and straight beyond:
#
# $$\ell(r) = \max(0,\, |r| - \varepsilon).$$
#
# Picture a **tube** that reaches $\varepsilon$ above and below the curve. Points inside it cost nothing, and the loss of any other is its vertical distance to it. This is **support vector regression**, or SVR. It looks for small weights whose tube holds most of the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# At a kink, the slope may be anything between those on its two sides. That gives optimality conditions just like the SVM's. A model is optimal if $\sum_i\alpha_i = 0$ and every example fits a row of this table:
#
# | Where the example lies | $\lvert r_i\rvert$ | $\lvert\alpha_i\rvert$ |
# |---|---|---|
# | Inside the tube | below $\varepsilon$ | 0 |
# | On its edge | $\varepsilon$ | from 0 to $C$ |
# | Outside it | above $\varepsilon$ | $C$ |
#
# Each $\alpha_i$ has the sign of its residual: points above the curve raise it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Fitting it with the SVM's solver
#
# We need no new solver. With $f_i$ short for $f(\mathbf{x}_i)$, the loss is a sum of two hinges, of which at most one is positive:
#
# $$\begin{aligned} \max(0,\, |r_i| - \varepsilon) = {} & \max\bigl(0,\, (y_i - \varepsilon) - f_i\bigr) \\ & + \max\bigl(0,\, f_i - (y_i + \varepsilon)\bigr). \end{aligned}$$
#
# In an SVM, a positive example asks for a score of at least $1$, and a negative one for at most $-1$. Here each example does both jobs: it asks for at least $y_i - \varepsilon$, and for at most $y_i + \varepsilon$. So we enter it twice.

# %% [markdown]
# The first entry acts as a positive example, with an $\alpha$ from 0 to $C$, and the second as a negative one, from $-C$ to 0. Their sum is the example's $\alpha_i$.
#
# `Dual` is the form in which the exact solver takes a problem: the Gram matrix, the score `p` that each entry asks for, and the bounds `lo` and `hi` on its $\alpha$. (The optional [lecture 04](04_duality_and_smo.ipynb) explains the name.)

# %%
show_source(solvers.svr_dual)

# %% [markdown]
# We fit it with `KernelSVR`, and check the result against the table, and against scikit-learn's `SVR`, which has the same $C$ and $\varepsilon$.

# %%
svr = KernelSVR(kernels.RBF(gamma=1.0), C=1, epsilon=0.2).fit(X, y)

# %% tags=["hide-input"]
# Count the examples in each row of the table, and compare with scikit-learn
r = y - svr.predict(X)
inside, outside = abs(r) < 0.2 - 1e-6, abs(r) > 0.2 + 1e-6
assert not svr.alpha_[inside].any() and np.allclose(svr.alpha_[outside], np.sign(r[outside]))  # guard
for name, where in ("inside the tube", inside), ("on its edge", ~inside & ~outside), ("outside", outside):
    print(f"{where.sum():2} {name:16} |α| from {abs(svr.alpha_[where]).min():.2f} to {abs(svr.alpha_[where]).max():.2f}")
theirs = svm.SVR(gamma=1.0, C=1, epsilon=0.2, tol=1e-9).fit(X, y)
print("same predictions as scikit-learn:", np.allclose(svr.predict(X_test), theirs.predict(X_test), atol=1e-4))
assert np.allclose(svr.predict(X_test), theirs.predict(X_test), atol=1e-4)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The tube at work
#
# Now give SVR the mistyped target. No $|\alpha_i|$ can exceed $C$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Fit SVR with the mistyped target, and draw its tube
unmoved = KernelSVR(rbf, C=1, epsilon=0.2).fit(X, y_typo)
f, kept, ax = unmoved.predict(grid), unmoved.support_, plots.panels(1, 7.5, 3.4)[0]
ax.fill_between(grid[:, 0], f - 0.2, f + 0.2, color=plots.GRAY, alpha=0.25, lw=0, label="tube")
ax.plot(X[kept], y_typo[kept], "o", color=plots.INK, mfc="none", ms=8, mew=0.7, label="support vector")
show_typo(svr, unmoved, ax, "SVR")

# %% tags=["hide-input"]
# Print the mistyped example's coefficient in both models
print(f"the typo's α: {misled.alpha_[bad]:.1f} in kernel ridge, and {unmoved.alpha_[bad]:.1f} in SVR")
assert round(misled.alpha_[bad]) == 14 and np.isclose(unmoved.alpha_[bad], 1) and len(svr.support_) == 14  # guard
assert np.allclose([error(each.predict) for each in (clean, misled, svr, unmoved)], [0.2, 0.65, 0.19, 0.2], atol=0.006)  # guard

# %% [markdown]
# On clean data SVR is about as accurate as kernel ridge, with $8 + 6 = 14$ support vectors in place of 40. The typo's $\alpha_i$ is capped at $C = 1$, down from 14.3, so the test error goes only from 0.19 to 0.20, where kernel ridge's rose to 0.65. The cap protects against outlying *targets* only: with a linear kernel, a capped $\alpha_i$ times a huge $\mathbf{x}_i$ can still move $\mathbf{w}$ far.
#
# | Support vector regression | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \sum_i \alpha_i k(\mathbf{x}_i, \mathbf{x}) + b$, over the support vectors |
# | Evaluation | $\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + C\sum_i \max(0, \lvert r_i\rvert - \varepsilon)$ |
# | Optimization | The SVM's exact solver, with each example entered twice |

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Widen the tube from $\varepsilon = 0$ to $1.5$. What happens to the number of support vectors? And to the curve, in the end?
#
# <details><summary>Answer</summary>
#
# The support vectors fall from all 40 to none. Once a flat tube holds every point, every loss is zero, and the regularizer alone decides: $\mathbf{w} = \mathbf{0}$.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.epsilon_tube()

# %% [markdown]
# The right panel is the table, drawn: each point's $\alpha_i/C$ lies on the slope of the loss. Things to try:
#
# 1. Take ε through 0, 0.2, 0.5 and 1.5. The support vectors number 40, 14, 6 and 0. A tube as wide as the noise, whose standard deviation is 0.2, drops most examples at no cost in test error. A wider one starts to ignore the wave.
# 2. Go back to 0.2, and drag a point upward from inside the tube. Nothing happens until it meets the edge. Then it carries the tube along, until its $\alpha_i$ reaches $C$ and it breaks out. From there on, the curve stays still.
# 3. Choose the **squared** loss, and drag again. The curve never stops following.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Does the kernel help on real data?
#
# We have ten measurements of 442 people with diabetes, and a score for how far the disease had advanced a year later. We hold out half, and choose $C$ and $\gamma$ by cross-validation on the other half.

# %% [markdown]
# The data is from Efron, Hastie, Johnstone and Tibshirani (2004), through scikit-learn. No row is repeated. We standardize the target as well as the features, so that our $\varepsilon = 0.5$ means half a standard deviation. The errors are in the original units.

# %% tags=["hide-input"]
# Load the patients, and define a search that standardizes inside each fold
def tuned(model, X, y, scoring=None, **choices):
    steps = Pipeline([("scale", StandardScaler()), ("model", model)])
    choices = {f"model__{name}": values for name, values in choices.items()}
    return GridSearchCV(steps, choices, scoring=scoring, cv=3).fit(X, y).best_estimator_


patients, advance = load_diabetes(return_X_y=True, scaled=False)
assert len(np.unique(patients, axis=0)) == 442  # guard
known, held_out, y_known, y_held_out = train_test_split(patients, advance, test_size=0.5, random_state=0)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Tune and test three models, and pair each with ridge
center, spread = y_known.mean(), y_known.std()
rbfs, misses = [kernels.RBF(0.01), kernels.RBF(0.1)], {"the mean target": abs(y_held_out - center)}
for name, model, choices in [
    ("ridge", Ridge(), {}),
    ("RBF kernel ridge", KernelRidge(), {"kernel": rbfs}),
    ("RBF SVR, ε = 0.5", KernelSVR(epsilon=0.5), {"kernel": rbfs}),
]:
    best = tuned(model, known, (y_known - center) / spread, "neg_mean_absolute_error", C=[0.1, 1, 10], **choices)
    misses[name] = abs(y_held_out - (center + spread * best.predict(held_out)))
for name, miss in misses.items():
    print(f"{name:17} test error {miss.mean():.1f}", "" if name == "ridge" else f"  minus ridge's: {paired(miss, misses['ridge'])}")
print(f"SVR keeps {len(best[-1].support_)} of {len(known)} patients")
guessed, *fitted = (miss.mean() for miss in misses.values())
assert round(guessed) == 63 and np.allclose(fitted, 44.5, atol=0.5)  # guard
assert 0.4 < len(best[-1].support_) / len(known) < 0.55  # guard
assert [paired(misses[name], misses["ridge"])[-3:] for name in list(misses)[2:]] == ["0.9", "0.9"] and np.ptp(fitted) < 0.45  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# The last column pairs each model's error with ridge's, patient by patient. Both kernel models are well within a standard error of ridge, so there is no sign that the kernel helps.

# %% [markdown]
# All three cut the error from 63 to between 44 and 45. SVR needs only about half the patients, but plain ridge needs just ten weights, and it is the one to use.
#
# This is a good place to end the first sitting.

# %% [markdown]
# ## 5. The 1-norm SVM
#
# Back to two classes and the hinge. This time we change the regularizer.
#
# A laboratory may measure thousands of genes in a few dozen patients, and expect only a handful to matter. We make a small stand-in for such data. Its classes are equally large, so guessing is wrong half the time.

# %% [markdown] slideshow={"slide_type": "slide"}
# We draw 60 synthetic examples with 50 standardized features. The first three features shift with the label, and the other 47 are pure noise.

# %% tags=["hide-input"]
# Make the synthetic data: X_genes and y_genes, and 2,000 examples to test on
def planted(n, seed):
    X, y = np.random.RandomState(seed).normal(size=(n, 50)), np.resize([-1, 1], n)
    X[:, :3] += np.outer(y, [1.2, -1.0, 0.8])
    return X, y


(X_genes, y_genes), (X_genes_test, y_genes_test) = planted(60, seed=0), planted(2000, seed=1)
scaler = StandardScaler().fit(X_genes)
X_genes, X_genes_test = scaler.transform(X_genes), scaler.transform(X_genes_test)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Fit the ordinary SVM to all the features, and to the useful three
errors = []
for name, d in ("all 50", 50), ("the right 3", 3):
    model = LinearSVM(C=1).fit(X_genes[:, :d], y_genes)
    errors.append(100 * (model.predict(X_genes_test[:, :d]) != y_genes_test))
    print(f"SVM on {name:11} {np.count_nonzero(model.w_):3} nonzero weights, test error {errors[-1].mean():.1f}%")
    assert model.w_.all()  # guard
print(f"paired difference: {paired(*errors)} points")
assert np.allclose(np.mean(errors, axis=1), [14, 4.5], atol=0.3)  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# The SVM uses every feature, and makes three times the errors of one that is told which to use. In a small sample, each noise feature agrees with the labels a little by chance. And a little weight is almost free, since $\tfrac12 w_j^2$ has slope zero at zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A kink at zero makes weights vanish
#
# We want a **sparse** $\mathbf{w}$, one with mostly zeros. So we need a penalty whose slope stays the same, however small the weight. The **1-norm**, $\lVert\mathbf{w}\rVert_1 = \sum_j |w_j|$, does that. The usual length is called the **2-norm**.

# %% [markdown] slideshow={"slide_type": "fragment"}
# To see the difference, take just two examples: $(2, 1)$ with label $+1$, and $(-2, -1)$ with label $-1$. By symmetry $b = 0$, and a hard margin asks that $2w_1 + w_2 \ge 1$. In the plane of *weights*, each curve joins weights of equal cost. We enlarge it until it touches the allowed region.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the cheapest allowed weights under each norm
pair, signs = np.array([[2.0, 1], [-2, -1]]), np.array([1, -1])
angle = np.linspace(0, 2 * np.pi, 201)
circle = np.column_stack([np.cos(angle), np.sin(angle)])
for norm, model, ax in zip([2, 1], [LinearSVM(C=10), OneNormSVM(C=10)], plots.panels(2, 4.2, 3.0), strict=True):
    w = model.fit(pair, signs).w_
    assert np.allclose(w, [0.4, 0.2] if norm == 2 else [0.5, 0])  # guard
    curve = np.linalg.norm(w, norm) * circle / np.linalg.norm(circle, norm, axis=1, keepdims=True)
    ax.fill([0, 1, 1], [1, 1, -1], color=plots.GREEN, alpha=0.2, lw=0, label="allowed")
    ax.plot(*curve.T, color=plots.PURPLE, label="equal cost")
    ax.plot(*curve.T / 2, ":", color=plots.PURPLE)
    ax.plot(*w, "o", color=plots.INK, label="cheapest allowed")
    ax.axhline(0, color=plots.GRAY, lw=0.6)
    ax.axvline(0, color=plots.GRAY, lw=0.6)
    ax.set(title=f"{norm}-norm: w = ({w[0]:.1g}, {w[1]:.1g})", xlabel="w₁", ylabel="w₂")
    ax.set(aspect="equal", xlim=(-0.7, 0.9), ylim=(-0.65, 0.65), xticks=[0, 0.5], yticks=[0, 0.5])
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# The circle touches where both weights are nonzero. The diamond touches at a corner, and its corners lie on the axes.

# %% [markdown]
# The slopes show the same thing in any dimension. As in lecture 07, an example has $\alpha_i = Cy_i$ if it violates the margin, 0 if it is clear, and something between if it is on the margin. That is minus $C$ times its hinge's slope in the score.

# %% [markdown] slideshow={"slide_type": "slide"}
# The score of example $i$ has slope $x_{ij}$ in $w_j$, where $x_{ij}$ is its feature $j$. By the chain rule, raising $w_j$ lowers $C$ times the total loss at the rate
#
# $$g_j = \sum_i \alpha_i x_{ij}.$$
#
# At the optimum, the regularizer's slope must equal $g_j$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# For $\tfrac12 w_j^2$ that means $w_j = g_j$, which is rarely zero. But $|w_j|$ has slope $\pm1$ away from zero, and at its kink any slope between. So
#
# $$w_j = 0 \quad\text{whenever}\quad |g_j| < 1.$$

# %% [markdown]
# ### A linear program
#
# How do we minimize something with so many kinks? Lecture 03 removed the hinge's kink by adding a variable, and the same works for $|w_j|$.

# %% [markdown] slideshow={"slide_type": "slide"}
# Replace each hinge by a slack $\xi_i$, and split each weight into two parts that cannot be negative, $w_j = w_j^+ - w_j^-$:
#
# $$\begin{aligned} \text{minimize}\quad & \sum_j (w_j^+ + w_j^-) + C\sum_i \xi_i \\ \text{subject to}\quad & y_i\bigl((\mathbf{w}^+ - \mathbf{w}^-)\cdot\mathbf{x}_i + b\bigr) + \xi_i \ge 1, \\ & w_j^+,\, w_j^-,\, \xi_i \ge 0. \end{aligned}$$
#
# If both parts were positive, lowering both would keep $w_j$ and cost less. So at the optimum one is zero, and $w_j^+ + w_j^- = |w_j|$. The objective and all the constraints are now linear: this is a **linear program**.

# %% [markdown]
# SciPy's `linprog` solves it exactly. It wants constraints of the form "at most", so the code negates both sides.

# %%
show_source(solvers.one_norm_svm)

# %% [markdown]
# The rule that $w_j = 0$ whenever $|g_j| < 1$ lets us test this code. At $\mathbf{w} = \mathbf{0}$ and $b = 0$, every example violates the margin, so $\alpha_i = Cy_i$, and with equal classes these sum to zero. Then $g_j = C\sum_i y_i x_{ij}$. So every weight should stay at zero until $C$ reaches $1/\max_j |\sum_i y_i x_{ij}|$, and then the one with the largest $|g_j|$ should become nonzero. The data is in `X_genes` and `y_genes`, and `selected_` lists the features with nonzero weights, counting from 0.

# %%
g = y_genes @ X_genes  # for each unit of C
j, C = abs(g).argmax(), 1 / abs(g).max()
below, above = (OneNormSVM(near).fit(X_genes, y_genes).selected_ for near in (0.999 * C, 1.001 * C))
assert list(below) == [] and list(above) == [j]  # guard
print(f"predicted: feature {j + 1} enters at C = {C:.4f}")
print(f"features in use just below: {below + 1}, and just above: {above + 1}")

# %% [markdown]
# | The 1-norm SVM | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ |
# | Evaluation | $\sum_j \lvert w_j\rvert + C\sum_i \max(0, 1 - y_i f_i)$ |
# | Optimization | A linear program |
#
# We give up two things. The best $\mathbf{w}$ need not be unique (problem 4). And the representer theorem fails, as $(0.5, 0)$ is no multiple of $(2, 1)$, so there is no kernel trick. The same regularizer with the squared loss is called the **lasso**.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### The path of the weights
#
# **Predict.** The weights as a function of $C$ are called the **path**. Lower $C$ from 1 toward 0.01. Which weights vanish first? Will any vanish under the 2-norm?
#
# <details><summary>Answer</summary>
#
# The noise features vanish first, because they lower the loss least. The most useful feature is the last to go. The 2-norm shrinks $\mathbf{w}$, but holds no weight at zero.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.sparsity_path()

# %% [markdown]
# Things to try:
#
# 1. Lower $C$ from 1 to 0.05. At first nothing changes, since no example has any slack. Then the 17 noise features go, the useful three stay, and the test error falls from 8.1% to 4.7%. That is about as good as being told which they are.
# 2. Go on to 0.03. A useful feature goes too, and the error climbs to 12.3%. With real data you cannot see which features are green, and must not steer by the test error, so choose $C$ by cross-validation.
# 3. Choose the **2-norm**. At every $C$ it keeps all 50 features, and its test error stays between 13% and 15%.

# %% [markdown]
# ## 6. The 0-"norm"
#
# The 1-norm has one hyperparameter for two jobs. To remove the noise we lower $C$, and that shrinks the useful weights too.

# %% [markdown] slideshow={"slide_type": "slide"}
# If each feature is a laboratory test, what we really pay for is their *number*, $\lVert\mathbf{w}\rVert_0$, the count of nonzero weights. It is called the **0-"norm"**, in quotation marks because doubling $\mathbf{w}$ does not double it, as it would a true norm.
#
# This count is not convex, and has no slope to follow. Trying every subset of our 50 features would take $2^{50}$ fits, about $10^{15}$.

# %% [markdown]
# So we approximate it, following Weston and colleagues.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Repeated rescaling
#
# Suppose we knew roughly the size $z_j$ of each weight. Then $|w_j|/z_j$ would be about 1 for every feature in use, and 0 for the rest:
#
# $$\lVert\mathbf{w}\rVert_0 \approx \sum_j \frac{|w_j|}{z_j}.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is a 1-norm in disguise. Multiply feature $j$ by $z_j$, and the weight $w_j/z_j$ on it gives the same scores as before. So start with every $z_j = 1$, fit a 1-norm SVM to the rescaled features, set $z_j = |w_j|$, and repeat.

# %%
show_source(solvers.zero_norm_svm)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** One feature ends the first round with weight 1, and another with 0.01. What does a unit of each weight cost in the second round? Can a feature with weight 0 come back?
#
# <details><summary>Answer</summary>
#
# The costs are 1 and 100, so small weights are squeezed out, and large ones take over their work. A feature with weight 0 is multiplied by 0, and is gone for good.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the weights after the first round and the last
rounds = list(solvers.zero_norm_svm(X_genes, y_genes, C=1))
for number, ax in zip([1, len(rounds)], plots.panels(2, 4.4, 2.9), strict=True):
    w, b = rounds[number - 1]
    ax.vlines(np.arange(1, 4), 0, w[:3], color=plots.GREEN, lw=3, label="useful")
    ax.vlines(np.arange(4, 51), 0, w[3:], color=plots.GRAY, lw=3, label="noise")
    ax.axhline(0, color=plots.INK, lw=0.5)
    wrong = losses.zero_one(X_genes_test @ w + b, y_genes_test).mean()
    ax.set_title(f"Round {number}: {np.count_nonzero(w)} features\ntest error {wrong:.1%}")
    ax.set(xlabel="feature", ylabel="weight", ylim=(-1.5, 2.2), xticks=[1, 25, 50], yticks=[-1, 0, 1, 2])
plots.legend(ax);

# %% [markdown]
# The first round is the 1-norm SVM, with 20 features. Rescaling leaves 4. The useful weights have grown, where lowering $C$ shrank them. One noise feature survives, since by chance it helps with these 60 examples, and the test error of 6.2% does not beat the 1-norm at its best $C$. To see this model's path, choose **0-"norm"** in the lab above.
#
# Why should the rounds make progress? Think of $\log|w_j|$ as a smooth stand-in for the count. Like the count, it changes little when a weight grows from 1 to 1.1, and a great deal when one shrinks from 0.1 toward 0. A logarithm lies below its tangent at $z_j$:
#
# $$\log|w_j| \le \log z_j + \frac{|w_j|}{z_j} - 1,$$
#
# with equality at $|w_j| = z_j$.
#
# Apart from constants, the right side is the penalty that a round uses. So each round minimizes an upper bound on $\sum_j \log|w_j| + C\sum_i\xi_i$. From the second round on, the bound equals that objective at the previous round's weights, so the objective cannot rise. The argument holds until a weight reaches zero, where its logarithm is $-\infty$, and then starts afresh with the features that are left. Here is the cost that we set out to lower, $\lVert\mathbf{w}\rVert_0 + C\sum_i\xi_i$, round by round.

# %% tags=["hide-input"]
# Print the number of features plus the slack, after each round
def slack(w, b):
    return losses.hinge(X_genes @ w + b, y_genes).sum()


for (w, b), (w_next, b_next) in pairwise(rounds):  # guard
    used = w != 0  # guard
    assert abs(w_next[used] / w[used]).sum() + slack(w_next, b_next) <= used.sum() + slack(w, b) + 1e-6  # guard
counts = [np.count_nonzero(w) for w, _ in rounds]
for number, (count, (w, b)) in enumerate(zip(counts, rounds, strict=True), start=1):
    print(f"round {number}: {count:2} features + C × slack {slack(w, b):.2f} = {count + slack(w, b):5.2f}")
assert [*counts[:2], counts[-1]] == [20, 5, 4] and abs(wrong - 0.062) < 0.001  # guard

# %% [markdown]
# Here that cost falls from 20 to about 5. But the logarithm is not the count, and is not convex either. So the method is a **heuristic**: it finds few features, with no promise of the fewest (problem 5).
#
# | The 0-"norm" SVM | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ |
# | Evaluation | $\lVert\mathbf{w}\rVert_0 + C\sum_i \max(0, 1 - y_i f_i)$, approximately |
# | Optimization | A 1-norm SVM, repeated on rescaled features |

# %% [markdown]
# ## 7. Feature selection
#
# Choosing which features to keep is **feature selection**, and a sparse SVM does it as it trains. Standardizing matters more than ever: a feature with large numbers needs only a small weight, so it would be chosen for its units.

# %% [markdown] slideshow={"slide_type": "slide"}
# Does selection pay on real data? Lecture 08's breast biopsies have 30 measurements. Again we hold out half, standardize, and choose $C$ by cross-validation.

# %% [markdown]
# The table is from Wolberg, Street and Mangasarian, and has no repeated rows.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Tune and test an SVM with each regularizer, and pair each with the 2-norm
table, diagnosis = datasets.breast_cancer(as_frame=True)
assert not table.duplicated().any()  # guard
X_cancer, X_cancer_test, y_cancer, y_cancer_test = train_test_split(
    table.to_numpy(), diagnosis, test_size=0.5, stratify=diagnosis, random_state=0
)
print(f'always "benign"   0 features, {np.sum(y_cancer_test == 1):3} mistakes in {len(y_cancer_test)}')
pipelines, counts, mistakes = {}, [], []
for name, model in ("2-norm", LinearSVM()), ("1-norm", OneNormSVM()), ('0-"norm"', ZeroNormSVM()):
    pipelines[name] = best = tuned(model, X_cancer, y_cancer, C=[0.1, 0.3, 1, 3])
    counts.append(np.count_nonzero(best[-1].w_))
    mistakes.append(best.predict(X_cancer_test) != y_cancer_test)
    against = "" if name == "2-norm" else f"  error minus the 2-norm's: {paired(100 * mistakes[-1], 100 * mistakes[0])} points"
    print(f"{name:16} {counts[-1]:2} features, {mistakes[-1].sum():3} mistakes{against}")
assert counts == [30, 14, 8] and np.allclose(np.sum(mistakes, axis=1), [10, 12, 9], atol=1)  # guard
changes = np.subtract(mistakes[1:], mistakes[0], dtype=float)  # guard
assert (abs(changes.mean(axis=1)) < 2 * sem(changes, axis=1)).all()  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# The sparse models need 14 and 8 measurements in place of 30, and both paired differences are within two standard errors of zero. So here selection makes the model cheaper, with no change in accuracy that we can measure.

# %% [markdown]
# Our synthetic features were mostly noise, which does harm. These mostly repeat one another, which does little.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Another sample, other features
#
# **Predict.** It is tempting to announce that the 8 measurements of the 0-"norm" SVM are *the* signs of cancer. We refit it ten times, each on a random 80% of the training rows. How many different sets of features will it choose?
#
# <details><summary>Answer</summary>
#
# Ten: no two fits agree. Many measurements are near copies of one another, so a few rows can tip the choice.
#
# </details>

# %% tags=["hide-input"]
# Refit ten times, and record the features chosen
random, picks = np.random.RandomState(0), []
for _ in range(10):
    rows = random.permutation(len(X_cancer))[: int(0.8 * len(X_cancer))]
    refitted = clone(pipelines['0-"norm"']).fit(X_cancer[rows], y_cancer[rows])
    picks.append(refitted[-1].w_ != 0)
picks = np.array(picks)
size = table.columns.str.fullmatch("(mean|worst) (radius|perimeter|area)")
alike = np.corrcoef(X_cancer[:, size].T).min()
print(f"every correlation among the {size.sum()} measurements of size is at least {alike:.2f}")
assert len(np.unique(picks, axis=0)) == 10 and not picks.all(axis=0).any()  # guard
assert alike > 0.9 and picks[:, size].any(axis=1).all()  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw which features each fit chose
order = [j for j in np.lexsort([-picks.sum(axis=0), ~size]) if picks[:, j].any()]
fit, row = np.nonzero(picks[:, order])
of_size = size[order][row]
ax = plots.panels(1, 7.0, 3.6)[0]
ax.plot(fit[of_size] + 1, row[of_size], "D", color=plots.PURPLE, label="chosen, measures size")
ax.plot(fit[~of_size] + 1, row[~of_size], "o", color=plots.GRAY, label="chosen, other")
ax.set_yticks(range(len(order)), table.columns[order], fontsize=8)
ax.set(title="No two fits choose the same features", xlabel="fit", xticks=range(1, 11), ylim=(len(order), -1))
plots.legend(ax);

# %% [markdown]
# No measurement is in all ten fits. Look at the top rows: every fit takes the size of the nuclei into account, but not through the same measurement. Radius, perimeter and area are near copies, and a sparse model has little use for a second copy.

# %% [markdown] slideshow={"slide_type": "-"}
# A dropped feature need not be useless, and a chosen one need not be a cause. It may be standing in for another.

# %% [markdown]
# ### Select inside the folds
#
# You can also pass a sparse SVM's choice to another model: `SelectFromModel` keeps the columns whose weight is above a threshold in size. But that choice has seen the labels, so making it before cross-validation is a leak, as in lecture 08.

# %% [markdown] slideshow={"slide_type": "slide"}
# On synthetic features of pure noise, no model can beat an error of 50%. Only the estimate that selects inside each fold says so.

# %% slideshow={"slide_type": "-", "code": true}
noise = np.random.RandomState(0).normal(size=(60, 200))
coin = np.resize([-1, 1], 60)
select = SelectFromModel(OneNormSVM(C=1), threshold=1e-9)
leaky = cross_val_score(LinearSVM(C=1), select.fit_transform(noise, coin), coin)
honest = cross_val_score(make_pipeline(select, LinearSVM(C=1)), noise, coin)
print(f"selected before the folds: error {1 - leaky.mean():.0%}")
print(f"selected inside each fold: error {1 - honest.mean():.0%}")

# %%
assert leaky.mean() > 0.85 and 0.35 < honest.mean() < 0.65  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. The one-class SVM
#
# Sometimes all the examples are of one kind, such as readings from a healthy machine, and the task is to notice a new one that is unlike them. This is **novelty detection**.
#
# The **one-class SVM** draws a boundary around most of the examples. Points with $f(\mathbf{x}) < 0$ are **outliers**, and a hyperparameter $\nu$ ("nu"), between 0 and 1, limits their share of the training examples.

# %% slideshow={"slide_type": "slide", "code": true}
normal, _ = datasets.moons(200, noise=0.1, seed=0)  # the labels are not used
detectors = {nu: OneClassSVM(kernels.RBF(gamma=2), nu=nu).fit(normal)
             for nu in (0.05, 0.2, 0.5)}

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the region that each model accepts, and the outliers
across, up = np.meshgrid(np.linspace(-2.1, 2.1, 120), np.linspace(-1.4, 1.4, 80))
for (nu, detector), ax in zip(detectors.items(), plots.panels(3, 3.2, 2.5), strict=True):
    heights = detector.decision_function(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    out = detector.predict(normal) == -1
    ax.contourf(across, up, heights, [0, np.inf], colors=[plots.GREEN], alpha=0.2)
    ax.contour(across, up, heights, [0], colors=plots.INK, linewidths=1)
    ax.plot(*normal[~out].T, ".", color=plots.GREEN, ms=3, label="f ≥ 0")
    ax.plot(*normal[out].T, "x", color=plots.RED, ms=4, label="outlier")
    ax.set(title=f"ν = {nu}", xlabel="x₁", ylabel="x₂", aspect="equal", xticks=[-2, 0, 2], yticks=[-1, 0, 1])
plots.legend(ax);

# %% [markdown]
# The shaded region is where $f \ge 0$. As $\nu$ grows, it shrinks toward the densest parts of the synthetic moons.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The objective
#
# With no negative examples, a hinge alone is useless: a large $b$ would accept every point at no loss. So we add a term that rewards a low $b$. With $f(\mathbf{x}) = \mathbf{w}\cdot\phi(\mathbf{x}) + b$, minimize
#
# $$\tfrac12\lVert\mathbf{w}\rVert^2 + \sum_i \max\bigl(0, -f(\mathbf{x}_i)\bigr) + \nu N b.$$
#
# Lowering $b$ by a little gains $\nu N$ times that amount, and costs that amount once for each outlier. So $b$ falls until about $\nu N$ examples are outside.

# %% [markdown]
# In feature space, the origin stands in for the missing class. Its score is $b$, which comes out negative unless $\mathbf{w} = \mathbf{0}$, and the hyperplane $f = 0$ separates most of the examples from it, at the distance $-b/\lVert\mathbf{w}\rVert$. That suits the RBF kernel: a point far from all the examples has kernel values near 0, so it gets nearly the origin's score, and is an outlier.
#
# Now set the slopes to zero, as for SVR. Let $\alpha_i$ be minus the slope of example $i$'s loss in its score. It is 1 for an outlier, 0 strictly inside the region, and anything from 0 to 1 on the boundary. The slopes in $\mathbf{w}$ and in $b$ give
#
# $$\mathbf{w} = \sum_i\alpha_i\,\phi(\mathbf{x}_i), \qquad \sum_i\alpha_i = \nu N.$$
#
# So the score is again a sum of kernel functions, and the SVM's solver can find the $\alpha_i$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What $\nu$ guarantees
#
# Of the training examples, **at most** the share $\nu$ are outliers, and **at least** the share $\nu$ are support vectors (problem 6).

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Count the outliers and support vectors, and the outliers among 2,000 new points
fresh = datasets.moons(2000, noise=0.1, seed=1)[0]
print("   ν  outliers  support vectors  new points outside")
for nu, detector in detectors.items():
    outliers, supporting = np.mean(detector.predict(normal) == -1), len(detector.support_) / len(normal)
    print(f"{nu:4}{outliers:10.1%}{supporting:17.1%}{np.mean(detector.predict(fresh) == -1):20.1%}")
    assert outliers <= nu <= supporting and np.isclose(detector.alpha_.sum(), nu * len(normal)) and detector.b_ < 0  # guard
    assert np.allclose(detector.alpha_[detector.predict(normal) == -1], 1)  # guard
    assert np.allclose(detector.decision_function(fresh), svm.OneClassSVM(gamma=2, nu=nu, tol=1e-9).fit(normal).decision_function(fresh), atol=1e-4)  # guard
assert round(np.mean(detectors[0.05].predict(fresh) == -1), 2) == 0.12  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# There is no such guarantee for new points. At $\nu = 0.05$, about 12% of them fall outside, though they come from the same moons.

# %% [markdown]
# So measure the false alarms on held-out normal examples. Those alone cannot choose $\gamma$, because a region that covers everything raises no false alarm. For that you need a few real anomalies, or some knowledge of what they look like. The model is due to Schölkopf and colleagues (2001), and scikit-learn's `OneClassSVM` gives the same scores as ours.
#
# | The one-class SVM | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \sum_i \alpha_i k(\mathbf{x}_i, \mathbf{x}) + b$, negative for an outlier |
# | Evaluation | $\tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha + \sum_i \max(0, -f_i) + \nu Nb$ |
# | Optimization | The SVM's solver, with $0 \le \alpha_i \le 1$ and $\sum_i\alpha_i = \nu N$ |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A model of this family minimizes a regularizer plus $C$ times a sum of losses. With $\tfrac12\lVert\mathbf{w}\rVert^2$, any loss can have a kernel.
# - In regression, an example's $\alpha_i$ is $C$ times the slope of its loss in the residual.
# - Ridge takes one linear system. Every example has a coefficient, and an outlier has the largest.
# - SVR ignores the examples inside its tube, and keeps every $|\alpha_i|$ at or below $C$.

# %% [markdown] slideshow={"slide_type": "slide"}
# - The 1-norm holds a weight at exactly zero while $|g_j|$, the size of the loss's slope, is below 1. Repeated rescaling approximates the 0-"norm", and usually keeps fewer features still.
# - Standardize before you select features, select inside the folds, and do not mistake the chosen ones for the causes.
# - The one-class SVM encloses unlabeled examples. At most the share $\nu$ of them fall outside.

# %% [markdown]
# ## Problems
#
# **1. Ridge by hand.** Take $x = 0, 1, 2, 3$ with targets $0, 1, 1, 4$. Find $w$ and $b$ by least squares, and by ridge with $C = \tfrac12$. Then find ridge's $\boldsymbol\alpha$, and check that it gives the same $w$.
#
# <details><summary>Hint</summary>
#
# Center $x$ to get the single column $A$. Section 2's system is then one equation in $w$, and least squares is the same without $I/(2C)$. Section 3 gets the $\alpha_i$ from the residuals.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "Least squares: $w$ and $b$": (6 / 5, -3 / 10),
    "Ridge: $w$ and $b$": (1, 0),
    r"Ridge: $\alpha_1, \dots, \alpha_4$": (0, 0, -1, 1),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Both means are $\tfrac32$, so $A$ is the column $(-\tfrac32, -\tfrac12, \tfrac12, \tfrac32)$, with $A^\top A = 5$ and $A^\top\mathbf{y} = 6$. Least squares has $w = \tfrac65$ and $b = \tfrac32 - \tfrac95 = -\tfrac3{10}$. Ridge has $w = 6/(5 + 1) = 1$ and $b = 0$.
#
# Its residuals are $0, 0, -1, 1$, and $2C = 1$, so those are the $\alpha_i$ too. They sum to zero, and $\sum_i\alpha_i x_i = -2 + 3 = 1 = w$.
#
# </details>

# %% [markdown]
# **2. SVR by hand.** Use the same data, the linear kernel and $\varepsilon = \tfrac12$. At $C = 1$, show that $\boldsymbol\alpha = (0, 0, -1, 1)$ is optimal, and find every optimal $b$. At $C = 10$, the optimum is $w = \tfrac43$ and $b = -\tfrac12$. Find its $\boldsymbol\alpha$.
#
# <details><summary>Hint</summary>
#
# Write down the four residuals, in terms of $b$ where it is unknown, and match each example to a row of section 4's table. Any $\alpha_i$ that the table leaves open must satisfy $\sum_i\alpha_i = 0$ and $\sum_i\alpha_i x_i = w$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({
    "At $C = 1$: the smallest and the largest optimal $b$": (-1 / 2, 1 / 2),
    r"At $C = 10$: $\alpha_1, \dots, \alpha_4$": (26 / 9, 0, -10, 64 / 9),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# At $C = 1$ the $\alpha_i$ sum to zero and give $w = 1$, so the residuals are $-b$, $-b$, $-1 - b$ and $1 - b$. The table asks that $|b| \le \tfrac12$ for the first two, $-1 - b \le -\tfrac12$ for the third, and $1 - b \ge \tfrac12$ for the fourth. All hold for any $b$ from $-\tfrac12$ to $\tfrac12$.
#
# At $C = 10$ the residuals are $\tfrac12, \tfrac16, -\tfrac76, \tfrac12$. The second point is inside, so $\alpha_2 = 0$. The third is below the tube, so $\alpha_3 = -10$. Then $w = -20 + 3\alpha_4 = \tfrac43$ gives $\alpha_4 = \tfrac{64}9$, and the zero sum gives $\alpha_1 = \tfrac{26}9$. Both lie between 0 and $C$, as they must on the upper edge.
#
# </details>

# %% [markdown]
# **3. No features.** With $f = b$ alone and the targets $0, 1, 1, 4, 94$, which $b$ does the squared loss choose? Which does the $\varepsilon$-insensitive loss choose, with $\varepsilon = 0$? What if 94 becomes 994?
#
# <details><summary>Hint</summary>
#
# By section 4, $\alpha_i = C\,\ell'(r_i)$, and the $\alpha_i$ sum to zero. Here $r_i = y_i - b$. Under each loss, does a target far above $b$ pull harder than one just above it?
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({
    r"With 94: $b$ for the squared loss, then the $\varepsilon$-insensitive": (20, 1),
    "With 994: the same two": (200, 1),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The $\alpha_i$ must sum to zero. For the squared loss they are proportional to $y_i - b$, so $b$ is the **mean**, 20, which moves to 200.
#
# With $\varepsilon = 0$, each target above $b$ has $\alpha_i = C$, and each below has $-C$. At $b = 1$ two are above and one below, and the two on the kink make up the difference with $-C/2$ each. So $b$ is the **median**, 1, and it does not move.
#
# </details>

# %% [markdown]
# **4. The 1-norm by hand.** Take section 5's two examples, $\pm(2, 1)$, with a soft margin. Below which $C$ is $\mathbf{w} = \mathbf{0}$? For a large $C$, what is $\mathbf{w}$ if the second feature is multiplied by 10? And by 2?
#
# <details><summary>Hint</summary>
#
# At $\mathbf{w} = \mathbf{0}$ and $b = 0$ both examples are violators, so you can compute section 5's $g_j$ and compare each with 1. For a large $C$, draw the hard margin's constraint in the plane of weights, and enlarge the diamond until it touches.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({r"The $C$ below which $\mathbf{w} = \mathbf{0}$": 1 / 4, "Multiplied by 10: $w_1$ and $w_2$": (0, 1 / 10)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# At $\mathbf{w} = \mathbf{0}$ we have $\mathbf{g} = C\,(2, 1) - C\,(-2, -1) = (4C, 2C)$. Both are below 1 if $C < \tfrac14$.
#
# Multiplied by 10, the constraint is $2w_1 + 10w_2 \ge 1$, and the cheapest answer is $(0, \tfrac1{10})$. A change of units has changed the chosen feature.
#
# Multiplied by 2, the features are copies. The constraint $w_1 + w_2 \ge \tfrac12$ runs along a side of the diamond, and every point from $(\tfrac12, 0)$ to $(0, \tfrac12)$ is optimal. The 2-norm would share the weight equally.
#
# </details>

# %% [markdown]
# **5. Where rescaling fails.** The positive examples are $(0.1, 1, 0)$ and $(0.1, 0, 1)$, and the negative ones are their negatives. With a hard margin, how few features are enough? How many does repeated rescaling keep?
#
# <details><summary>Hint</summary>
#
# Take $b = 0$, and write the two margin constraints. The first round of section 6 is a plain 1-norm SVM, so compare the 1-norms of the ways to meet them.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"The fewest features that are enough": 1, "Features that repeated rescaling keeps": 2})

# %% [markdown]
# <details><summary>Solution</summary>
#
# By symmetry we can take $b = 0$. The constraints are $0.1w_1 + w_2 \ge 1$ and $0.1w_1 + w_3 \ge 1$, so $\mathbf{w} = (10, 0, 0)$ needs one feature.
#
# But a unit of $w_1$ costs 1 and saves only $0.2$ on the other two. The first round therefore finds $(0, 1, 1)$. Now $z_1 = 0$, the first feature is gone, and every later round keeps two.
#
# </details>

# %% [markdown]
# **6. The meaning of $\nu$.** (a) From the conditions of section 8, prove that at most $\nu N$ training examples are outliers, and that at least $\nu N$ are support vectors. (b) How far apart can the two counts be? (c) What goes wrong if $\nu > 1$?
#
# <details><summary>Hint</summary>
#
# Everything follows from $0 \le \alpha_i \le 1$ and $\sum_i\alpha_i = \nu N$. How much does an outlier add to that sum, and how much can a support vector add at most?
#
# </details>
#
# <details><summary>Solution</summary>
#
# (a) Every $\alpha_i$ lies between 0 and 1, and they add up to $\nu N$. Let there be $m$ outliers. Each has $\alpha_i = 1$, and no other $\alpha_i$ is negative, so $m \le \sum_i\alpha_i = \nu N$. Let there be $s$ support vectors. Only they contribute to the sum, and each contributes at most 1, so $\nu N = \sum_i\alpha_i \le s$. Together,
#
# $$\frac mN \le \nu \le \frac sN.$$
#
# (b) An example with $f > 0$ has $\alpha_i = 0$, so a support vector that is not an outlier lies exactly on the boundary. The counts differ by at most the number of examples there. When those are few compared with $N$, both shares are close to $\nu$.
#
# (c) No $N$ numbers of at most 1 add up to more than $N$, so there is no optimum. Once every example is outside, lowering $b$ by 1 still costs only $N$ and gains $\nu N$, so the objective falls forever.
#
# </details>

# %%
x, targets = np.arange(4.0)[:, None], np.array([0.0, 1, 1, 4])  # guard
assert np.allclose(KernelRidge(kernels.Linear(), C=0.5).fit(x, targets).alpha_, [0, 0, -1, 1])  # guard
for C, alpha in (1, [0, 0, -1, 1]), (10, [26 / 9, 0, -10, 64 / 9]):  # guard
    assert np.allclose(KernelSVR(kernels.Linear(), C, epsilon=0.5).fit(x, targets).alpha_, alpha)  # guard
assert np.isclose(KernelSVR(kernels.Linear(), epsilon=0).fit(np.zeros((5, 1)), [0, 1, 1, 4, 94]).b_, 1)  # guard
assert [len(OneNormSVM(C).fit(pair, signs).selected_) for C in (0.24, 0.26)] == [0, 1]  # guard
assert np.allclose(OneNormSVM(C=10).fit(pair * [1, 10], signs).w_, [0, 0.1])  # guard
positives = np.array([[0.1, 1, 0], [0.1, 0, 1]])  # guard
assert np.allclose(ZeroNormSVM(C=100).fit([*positives, *-positives], [1, 1, -1, -1]).w_, [0, 1, 1])  # guard

# %% [markdown]
# ## Next
#
# In [assignment 6](assignments/a6_practice.ipynb) you add a member to the family: a regressor whose loss is squared near zero and straight far out. You scale, weight and cross-validate it yourself.
#
# [Lecture 11](11_sequences_and_trees.ipynb) keeps the loss and the regularizer, and changes the examples, from vectors to sequences and trees.
#
# The papers behind sections 5, 6 and 8:
#
# - Ji Zhu, Saharon Rosset, Trevor Hastie and Robert Tibshirani, *1-norm Support Vector Machines* (2004).
# - Jason Weston, André Elisseeff, Bernhard Schölkopf and Mike Tipping, *Use of the Zero-Norm with Linear Models and Kernel Methods* (2003).
# - Bernhard Schölkopf, John Platt, John Shawe-Taylor, Alex Smola and Robert Williamson, *Estimating the Support of a High-Dimensional Distribution* (2001).
