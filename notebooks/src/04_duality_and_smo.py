# %% [markdown] slideshow={"slide_type": "slide"}
# # 04 · Duality and SMO
#
# A solver hands you a line and says that it is the best. How could you check, without knowing the best line?

# %% [markdown]
# The answer is a second optimization problem, and it also leads to the algorithm inside scikit-learn's `SVC`.
#
# **You will learn to** replace constraints by Lagrange multipliers, derive the SVM's dual, prove that a solution is optimal, and derive sequential minimal optimization (SMO). You will also see when SMO is slow, and what our own solver does instead.
#
# **Before you start,** read [lecture 03](03_linear_svm.ipynb) for slack, the objective $J$ and support vectors. You need not know Lagrange multipliers. Later lectures can be read without this one.
#
# **Time:** about 90 minutes, best taken in two sittings: sections 1 to 5 on the dual, and 6 to 8 on the solvers. The five problems take about 50 minutes more. All data outside section 5 is synthetic.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from itertools import islice

import numpy as np
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from course_lib import LinearSVM, answer_box, datasets, labs, losses, plots, show_source, solvers

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Lagrange multipliers
#
# The SVM gives an example $\mathbf{x}_i$, with label $y_i = \pm 1$, the score $f_i = \mathbf{w}\cdot\mathbf{x}_i + b$ and the slack $\xi_i = \max(0,\ 1 - y_i f_i)$. An example with $\xi_i > 0$ is a violator. Training minimizes
#
# $$J = \tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i \xi_i.$$
#
# Any line you try gives an **upper bound** on the minimum of $J$: the best line is at least that good. To prove that no line is much better, we also need a **lower bound**, and trying lines cannot give one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The Lagrangian and the dual function
#
# To see where lower bounds come from, take a problem with one variable:
#
# $$\min_w\ \tfrac12 w^2 \quad\text{subject to}\quad w \ge 1.$$
#
# The answer is $w = 1$, at a cost of $\tfrac12$. Setting the derivative to zero misses it, and gives the forbidden $w = 0$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# So drop the constraint. Instead, add $\lambda \ge 0$ times the shortfall $1 - w$, which is negative when $w$ exceeds 1:
#
# $$\mathcal{L}(w, \lambda) = \tfrac12 w^2 + \lambda\,(1 - w).$$
#
# This $\lambda$ is called a **Lagrange multiplier** (it is not a regularization strength), and $\mathcal{L}$ is the **Lagrangian**.

# %% [markdown]
# The letter $\lambda$ is traditional here, and has nothing to do with the $\lambda$ of lectures 02 and 03.

# %% [markdown] slideshow={"slide_type": "slide"}
# Now the derivative works. It is $w - \lambda$, so $\mathcal{L}$ is least at $w = \lambda$. That least value is the **dual function**:
#
# $$D(\lambda) = \tfrac12\lambda^2 + \lambda(1 - \lambda) = \lambda - \tfrac12\lambda^2.$$
#
# **Predict.** Can a large enough multiplier push $D$ above the true minimum, $\tfrac12$?
#
# <details><summary>Answer</summary>
#
# No. At $w = 1$ the second term is zero, so $\mathcal{L} = \tfrac12$ there for every $\lambda$. The least value of $\mathcal{L}$ cannot be higher than that.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the Lagrangian for three multipliers, and the dual function
ws, lams = np.linspace(-0.5, 2.5, 301), np.linspace(0, 2, 101)
left, right = plots.panels(2, 4.4, 3.1)
left.axvspan(1, 2.5, color=plots.GREEN, alpha=0.12, label="allowed: w ≥ 1")
right.plot(lams, lams - lams**2 / 2, color=plots.GREEN)
right.axhline(0.5, color=plots.INK, linewidth=1, label="true minimum")
for lam, color, style, shape in [(0, plots.GRAY, ":", "s"), (1, plots.PURPLE, "-", "D"), (1.8, plots.RED, "--", "^")]:
    L = ws**2 / 2 + lam * (1 - ws)
    assert np.isclose(L.min(), lam - lam**2 / 2)  # guard
    left.plot(ws, L, color=color, linestyle=style, marker=shape, markevery=[L.argmin()], label=f"λ = {lam}")
    right.plot(lam, L.min(), shape, color=color)
left.set(title="The multiplier moves the minimum", xlabel="w", ylabel=r"$\mathcal{L}$(w, λ)", xlim=(-0.5, 2.5), ylim=(-0.1, 1.2))
right.set(title="Every minimum is a lower bound", xlabel="λ", ylabel="D(λ)", ylim=(-0.1, 1.2))
plots.legend(right);

# %% [markdown] slideshow={"slide_type": "-"}
# Each marked minimum on the left is one point of $D$ on the right. $D$ never exceeds $\tfrac12$, and touches it at $\lambda = 1$.

# %% [markdown]
# With that multiplier, the unconstrained minimum is the answer, $w = 1$. Had the constraint been $w \ge -1$, we would have found $D = -\lambda - \tfrac12\lambda^2$, which over $\lambda \ge 0$ is highest at $\lambda = 0$. A constraint that holds with room to spare has a multiplier of zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Weak duality
#
# The same idea always gives a lower bound. Take any problem, which we call the **primal**: minimize $F(\mathbf{u})$ subject to $h_i(\mathbf{u}) \le 0$ for every $i$. Give each constraint a multiplier $\lambda_i \ge 0$, and let $D(\boldsymbol\lambda)$ be the minimum of $\mathcal{L} = F + \sum_i \lambda_i h_i$ over all $\mathbf{u}$. If $\mathbf{u}$ obeys the constraints, then
#
# $$D(\boldsymbol\lambda) \;\le\; F(\mathbf{u}) + \sum_i \lambda_i h_i(\mathbf{u}) \;\le\; F(\mathbf{u}).$$
#
# So $D$ is a lower bound on the minimum, a fact called **weak duality**. The **dual** problem is to find the best such bound: maximize $D$.

# %% [markdown]
# The first inequality holds because a minimum is at most the value at any one point. The second holds because each $\lambda_i \ge 0$ multiplies an $h_i(\mathbf{u}) \le 0$. That is the whole proof. Our small problem was the case of one constraint, $1 - w \le 0$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The dual of the SVM
#
# Our primal is the soft-margin SVM on $N$ examples. It minimizes $J$ over $\mathbf{w}$, $b$ and the slacks, which are now variables of their own, subject to
#
# $$1 - \xi_i - y_i f_i \le 0 \quad\text{and}\quad -\xi_i \le 0.$$
#
# Give each example's first constraint the multiplier $\lambda_i \ge 0$, and its second $\nu_i \ge 0$ ("nu"):
#
# $$\begin{aligned} \mathcal{L} = {} & \tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i \xi_i \\ & + \sum_i \lambda_i(1 - \xi_i - y_i f_i) - \sum_i \nu_i\xi_i. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Minimizing the Lagrangian
#
# Put in $f_i = \mathbf{w}\cdot\mathbf{x}_i + b$, and collect the terms in $\mathbf{w}$, in $b$ and in each $\xi_i$:
#
# $$\begin{aligned} \mathcal{L} = {} & \Bigl(\tfrac12\lVert\mathbf{w}\rVert^2 - \mathbf{w}\cdot\sum_i \lambda_i y_i\mathbf{x}_i\Bigr) - b\sum_i \lambda_i y_i \\ & + \sum_i (C - \lambda_i - \nu_i)\,\xi_i + \sum_i \lambda_i. \end{aligned}$$

# %% [markdown]
# No constraints are left, so we can minimize each part alone, with the multipliers held fixed.

# %% [markdown] slideshow={"slide_type": "fragment"}
# *The bias.* $\mathcal{L}$ is a straight line in $b$. If it slopes, it falls to $-\infty$, a useless lower bound. So we keep only multipliers with $\sum_i \lambda_i y_i = 0$, and $b$ drops out.

# %% [markdown] slideshow={"slide_type": "fragment"}
# *The slacks.* Likewise we need $C - \lambda_i - \nu_i = 0$, and $\xi_i$ drops out. This fixes $\nu_i = C - \lambda_i$, so all that remains of $\nu_i \ge 0$ is $\lambda_i \le C$.

# %% [markdown]
# That limit makes sense. A multiplier is a cost per unit of shortfall, and slack can always cover a shortfall at a cost of $C$ per unit.

# %% [markdown] slideshow={"slide_type": "slide"}
# *The weights.* The terms in $\mathbf{w}$ form a bowl, with gradient $\mathbf{w} - \sum_i \lambda_i y_i\mathbf{x}_i$. It is least at $\mathbf{w} = \sum_i \lambda_i y_i\mathbf{x}_i$, where it equals
#
# $$\tfrac12\lVert\mathbf{w}\rVert^2 - \lVert\mathbf{w}\rVert^2 = -\tfrac12\lVert\mathbf{w}\rVert^2.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Write out that squared length, and add the last term of $\mathcal{L}$, which is $\sum_i \lambda_i$:
#
# $$\begin{gathered} D = \sum_i \lambda_i - \tfrac12\sum_i\sum_j \lambda_i\lambda_j\,y_i y_j\,\mathbf{x}_i\cdot\mathbf{x}_j, \\ 0 \le \lambda_i \le C, \qquad \sum_i \lambda_i y_i = 0. \end{gathered}$$

# %% [markdown]
# ### The dual with signed multipliers
#
# Most books stop there, and many call these unsigned multipliers $\alpha_i$. We absorb the label, as scikit-learn's `dual_coef_` does.

# %% [markdown] slideshow={"slide_type": "slide"}
# Let $\alpha_i = y_i\lambda_i$, so that $\lambda_i = y_i\alpha_i$, because $y_i^2 = 1$. Collect the dot products in a matrix, $K_{ij} = \mathbf{x}_i\cdot\mathbf{x}_j$. The double sum becomes $\sum_i\sum_j \alpha_i K_{ij}\alpha_j$, written $\boldsymbol\alpha^\top K\boldsymbol\alpha$, and the dual is
#
# $$\begin{gathered} \max_{\boldsymbol\alpha}\ D(\boldsymbol\alpha) = \sum_i y_i\alpha_i - \tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha \\ \text{subject to}\quad \sum_i \alpha_i = 0, \quad \text{lo}_i \le \alpha_i \le \text{hi}_i. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The bounds form the **box constraint**: from 0 to $C$ for a positive example, and from $-C$ to 0 for a negative one. An $\boldsymbol\alpha$ that obeys all these constraints is **feasible**. Its weights are $\mathbf{w} = \sum_i \alpha_i\mathbf{x}_i$, with $\lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha$.

# %% [markdown]
# The examples enter only through $K$, which [lecture 06](06_kernels.ipynb) and [lecture 07](07_kernel_svm.ipynb) will exploit to draw curved boundaries.

# %%
def J(w, b, X, y, C):
    return w @ w / 2 + C * losses.hinge(X @ w + b, y).sum()


def D(alpha, K, y):
    return y @ alpha - alpha @ K @ alpha / 2

# %% [markdown]
# To check the derivation, give the dual to a general-purpose optimizer, and compare its answer with `LinearSVM`'s line. We use lecture 03's 30 points with more noise, so that the classes overlap. `svm_dual` bundles $K$, the labels and the box.

# %%
X, y = datasets.blobs(30, noise=1.2, seed=1)
K, C = X @ X.T, 1.0
dual, svm = solvers.svm_dual(K, y, C), LinearSVM(C).fit(X, y)
optimum = J(svm.w_, svm.b_, X, y, C)

# %% tags=["hide-input"]
# Maximize D with scipy's general-purpose optimizer, and compare
box, zero_sum = np.column_stack([dual.lo, dual.hi]), {"type": "eq", "fun": np.sum}
found = minimize(lambda alpha: -D(alpha, K, y), np.zeros(30), bounds=box, constraints=zero_sum, tol=1e-12).x
assert np.isclose(D(found, K, y), optimum) and np.allclose(found, svm.alpha_, atol=1e-3)  # guard
print(f"highest D: {D(found, K, y):.4f}   w = {(found @ X).round(3)}")
print(f"lowest J:  {optimum:.4f}   w = {svm.w_.round(3)}")

# %% [markdown]
# The maximum of $D$ equals the minimum of $J$, and both give the same $\mathbf{w}$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The gap and the KKT conditions
#
# Take any feasible $\boldsymbol\alpha$, its $\mathbf{w}$, and any $b$. The **duality gap** is $J - D$. How much does each example contribute to it?

# %% [markdown]
# Since $\sum_i \alpha_i b = 0$, we can replace each $\mathbf{w}\cdot\mathbf{x}_i$ by the full score $f_i$:
#
# $$\lVert\mathbf{w}\rVert^2 = \sum_i \alpha_i\,\mathbf{w}\cdot\mathbf{x}_i = \sum_i \alpha_i f_i = \sum_i \lambda_i\,y_i f_i.$$
#
# Now subtract $D = \sum_i \lambda_i - \tfrac12\lVert\mathbf{w}\rVert^2$ from $J$, in which $\xi_i$ is the hinge loss:
#
# $$\begin{aligned} J - D &= \lVert\mathbf{w}\rVert^2 + C\sum_i \xi_i - \sum_i \lambda_i \\ &= \sum_i \bigl(\lambda_i(y_i f_i - 1) + C\xi_i\bigr). \end{aligned}$$
#
# A violator has $\xi_i = 1 - y_i f_i$, and any other example has $\xi_i = 0$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The gap is a sum with one **share** for each example:
#
# $$\text{share}_i = \begin{cases} \lambda_i\,(y_i f_i - 1) & \text{if } y_i f_i \ge 1, \\ (C - \lambda_i)\,(1 - y_i f_i) & \text{if } y_i f_i < 1. \end{cases}$$
#
# No share is negative, so the gap is zero exactly when every share is. A clear example ($y_i f_i > 1$) then needs $\lambda_i = 0$, and a violator needs $\lambda_i = C$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The KKT conditions
#
# A gap of zero leaves three kinds of point:
#
# | Kind | Multiplier | Position |
# |---|---|---|
# | Not a support vector | $\lambda_i = 0$ | $y_i f_i \ge 1$: clear, or on its edge |
# | **Free** support vector | $0 < \lambda_i < C$ | $y_i f_i = 1$: on its edge |
# | **Bound** support vector | $\lambda_i = C$ | $y_i f_i \le 1$: a violator, or on its edge |
#
# With feasibility and $\mathbf{w} = \sum_i \alpha_i\mathbf{x}_i$, these are lecture 03's optimality conditions, under their usual name: the **Karush–Kuhn–Tucker (KKT) conditions**.

# %% [markdown]
# The table's rule is called **complementary slackness**: as in section 1, a constraint that holds with room to spare has a multiplier of zero. For a violator, that constraint is $\xi_i \ge 0$, whose multiplier is $\nu_i = C - \lambda_i$.
#
# Here are the shares for an unfinished $\boldsymbol\alpha$, three steps into section 6's solver, and for the optimal one. The next section explains how we get $b$ from $\boldsymbol\alpha$.

# %%
def share(yf, lam):
    return lam * (yf - 1) + C * np.maximum(0, 1 - yf)


steps = list(solvers.smo(dual))
states = {"Unfinished": steps[2].alpha, "Optimal": svm.alpha_}

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw each example's multiplier against its y·f, over the shares
grid = np.meshgrid(np.linspace(-2.5, 5, 151), np.linspace(0, C, 51))
for (name, alpha), ax in zip(states.items(), plots.panels(2, 4.3, 3), strict=True):
    b = solvers.recover_b(dual, alpha)
    yf, lam = y * (K @ alpha + b), y * alpha
    gap = share(yf, lam).sum()
    assert np.isclose(gap, J(alpha @ X, b, X, y, C) - D(alpha, K, y))  # guard
    shade = ax.contourf(*grid, share(*grid), np.arange(0, 4.1, 0.5), cmap=plots.SIGNED, vmin=-4, vmax=4)
    ax.plot([-2.5, 1, 1, 5], [C, C, 0, 0], color=plots.INK, linewidth=1, label="share = 0")
    for sign, label in (-1, "y = −1"), (1, "y = +1"):
        ax.plot(yf[y == sign], lam[y == sign], plots.MARKER[sign], color=plots.COLOR[sign], ms=5, label=label)
    ax.set(title=f"{name}: gap {abs(gap):.2f}", xlabel="y f", ylabel="λ = y α", xlim=(-2.5, 5), ylim=(-0.06, 1.06))
ax.figure.colorbar(shade, label="share of the gap")
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# Each dot is one of 30 examples, partway through training on the left and at the optimum on the right. The black line's three pieces are the three KKT cases.

# %% [markdown]
# On the left, many violators still have too small a multiplier, and two clear examples have a multiplier that should be zero. On the right, every example is on one of the pieces.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Strong duality
#
# Can the gap always be closed? For the SVM, yes. Lecture 03 showed that the best line has numbers $\alpha_i$ that meet the KKT conditions, so their gap is zero. They were the signed multipliers all along.
#
# That the maximum of $D$ *equals* the minimum of $J$ is called **strong duality**. Unlike weak duality, it does not hold for every problem.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Recovering $b$
#
# The bias dropped out of the dual, but the KKT conditions bring it back. The $b$ that would put example $i$ on its edge is its **residual**:
#
# $$g_i = y_i - \mathbf{w}\cdot\mathbf{x}_i = y_i - \sum_j K_{ij}\alpha_j.$$
#
# Say that $\alpha_i$ **can rise** if $\alpha_i < \text{hi}_i$, and **can fall** if $\alpha_i > \text{lo}_i$.

# %% [markdown]
# What does the KKT table ask when $\alpha_i$ can rise? Since $f_i = y_i - g_i + b$ and $y_i^2 = 1$, we have $y_i f_i - 1 = y_i\,(b - g_i)$.
#
# - A positive example has $\lambda_i < C$, so it needs $y_i f_i \ge 1$. That is $b - g_i \ge 0$.
# - A negative example has $\lambda_i > 0$, so it needs $y_i f_i \le 1$. That is $-(b - g_i) \le 0$.
#
# Both say $b \ge g_i$. In the same way, an $\alpha_i$ that can fall needs $b \le g_i$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# In terms of the residuals, the three KKT cases become one line:
#
# $$\max_{i \text{ can rise}} g_i \;\le\; b \;\le\; \min_{j \text{ can fall}} g_j.$$
#
# If the left side exceeds the right, no $b$ fits, and $\boldsymbol\alpha$ is not optimal. Their difference is the **KKT violation**. (It has nothing to do with violators of the margin.)

# %%
def room_for_b(dual, alpha):
    g = dual.p - dual.K @ alpha  # p holds the labels
    return g[alpha < dual.hi].max(), g[alpha > dual.lo].min()

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the residuals of the α that can rise, and of those that can fall
for (name, alpha), ax in zip(states.items(), plots.panels(2, 4.6, 2.1), strict=True):
    g, (low, high) = y - K @ alpha, room_for_b(dual, alpha)
    ax.plot(g[alpha < dual.hi], np.ones((alpha < dual.hi).sum()), "^", color=plots.GREEN)
    ax.plot(g[alpha > dual.lo], np.zeros((alpha > dual.lo).sum()), "v", color=plots.PURPLE)
    ax.axvspan(high, low, facecolor=(plots.RED, 0.15), edgecolor=plots.RED)
    ax.set(title=f"{name}: KKT violation {abs(low - high):.2f}", xlabel="residual g", xlim=(-4, 4), ylim=(-0.6, 1.6))
    ax.set_yticks([0, 1], ["can fall", "can rise"])
assert np.allclose([low, high], svm.b_)  # guard
print(f"at the optimum: {low:.3f} ≤ b ≤ {high:.3f}   LinearSVM's b: {svm.b_:.3f}")

# %% [markdown] slideshow={"slide_type": "-"}
# We need a $b$ with every green residual to its left and every purple residual to its right.

# %% [markdown]
# In the first panel the two rows overlap, so there is none. In the second they just touch, at $b$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# A free support vector is in both rows, so at the optimum $b$ equals its residual.

# %% [markdown]
# Its $\alpha_i$ can both rise and fall, so it needs both $b \ge g_i$ and $b \le g_i$. A bound support vector gives only one of the two. `solvers.recover_b` therefore averages the residuals of the *free* support vectors. With none, the rows may stand apart. Every $b$ between them is then optimal, and it takes the midpoint.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. The gap as a certificate
#
# The minimum lies between $D$ and $J$. So a line's objective is within $J - D$ of the minimum, however the line was computed. That makes $\boldsymbol\alpha$ a **certificate**: a proof that is quick to check.

# %% [markdown]
# `solvers.duality_gap` reports the gap as a fraction, $(J - D)/J$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Let us audit scikit-learn's `SVC` on real data: the Wisconsin breast cancer set, with 30 measurements for each of 569 tumors. Some features are in the thousands and others in the thousandths.

# %% [markdown]
# The data set ships with scikit-learn. We also try its features **standardized**: shifted and scaled to mean 0 and standard deviation 1, by scikit-learn's `scale`.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** On the raw features at $C = 10$, `SVC` works for some seconds, then stops with no warning. How far above the minimum is its $J$: 0.001%, 0.1%, or more than 10%?
#
# <details><summary>Answer</summary>
#
# Far more than 10%, and the gap reveals it. The exact figure depends on rounding, so yours may differ.
#
# </details>

# %%
tumors, benign = load_breast_cancer(return_X_y=True)
labels, standardized = 2 * benign - 1, scale(tumors)
svc, ours = SVC(kernel="linear", C=10).fit(tumors, labels), LinearSVM(10).fit(tumors, labels)
svc_scaled = SVC(kernel="linear", C=10).fit(standardized, labels)

# %% tags=["hide-input"]
# Collect each model's data, α and b
def alpha_of(svc):
    return np.bincount(svc.support_, svc.dual_coef_[0], len(labels))  # SVC stores only the nonzero α


audits = {
    "SVC": (tumors, alpha_of(svc), svc.intercept_[0]),
    "LinearSVM": (tumors, ours.alpha_, ours.b_),
    "SVC, standardized": (standardized, alpha_of(svc_scaled), svc_scaled.intercept_[0]),
}

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Print and draw each model's D and J
ax, spans = plots.panels(1, 8.5, 2.2)[0], {}
for name, (rows, alpha, b) in audits.items():
    assert abs(alpha.sum()) < 1e-6 and np.allclose(labels * alpha, np.clip(labels * alpha, 0, 10))  # feasible
    lower, upper = spans[name] = D(alpha, rows @ rows.T, labels), J(alpha @ rows, b, rows, labels, 10)
    print(f"{name:18} D = {lower:.1f}   J = {upper:.1f}   gap = {abs(1 - lower / upper):.2%}")
    ax.plot([lower, upper], [name, name], color=plots.GRAY, linewidth=5, alpha=0.4)
    ax.plot(lower, name, ">", color=plots.GREEN, markersize=10, label="lower bound D")
    ax.plot(upper, name, "D", color=plots.PURPLE, markersize=6, label="upper bound J")
assert np.allclose(spans["LinearSVM"], 398.3, atol=0.05) and spans["SVC"][0] < 398.4 and spans["SVC"][1] > 398.3  # guard
ax.set(title="The minimum lies somewhere on each bar", xlabel="objective", ylim=(2.6, -0.6))
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# `LinearSVM`'s two bounds meet at the minimum, 398.3. Standardizing changes the problem, so the third bar has its own minimum, which `SVC` finds.

# %% [markdown]
# On the raw features, our run of `SVC` stops near $J = 615$, with a $D$ only half as high. A wide gap alone does not say whether $J$ is too high or $D$ too low. But we know the minimum from `LinearSVM`, so we can tell that `SVC`'s line is far from optimal.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why `SVC` stopped early
#
# LIBSVM, the library inside `SVC`, quits when the KKT violation falls below `tol=0.001`. To save memory, it keeps $K$ in single precision, which has about seven digits.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print the rounding error of K, and SVC's KKT violation with and without it
exact = tumors @ tumors.T
rounded = exact.astype(np.float32).astype(float)
print(f"largest entry of K: {exact.max():,.0f}   largest rounding error: {np.abs(rounded - exact).max():.2f}")
for name, matrix in ("single", rounded), ("double", exact):
    low, high = room_for_b(solvers.svm_dual(matrix, labels, 10), alpha_of(svc))
    print(f"KKT violation with K in {name} precision: {low - high:.3f}")

# %% [markdown] slideshow={"slide_type": "-"}
# Entries in the millions are rounded by as much as 0.92, yet the residuals computed from them must be right to 0.001. `SVC` met its tolerance, but for the wrong $K$. Standardizing keeps the entries small, which solves the problem here.

# %% [markdown]
# A certificate speaks only of $J$. Whether the model does well on new tumors is a question for a test set.
#
# *This is a good place to end the first sitting.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Sequential minimal optimization
#
# How do we maximize $D$? The start $\boldsymbol\alpha = \mathbf{0}$ is feasible. We cannot change one $\alpha_i$ alone, because the sum must stay zero. The smallest possible move changes two:
#
# $$\alpha_i \leftarrow \alpha_i + t, \qquad \alpha_j \leftarrow \alpha_j - t, \qquad t > 0.$$
#
# **SMO**, published by John Platt in 1998, repeats this move. We must decide how far to go, and which pair to take.

# %% [markdown]
# ### How far
#
# The move adds $t\,(y_i - y_j)$ to $\sum_n y_n\alpha_n$, and $t\,(\mathbf{x}_i - \mathbf{x}_j)$ to $\mathbf{w}$. So $D$ gains
#
# $$\begin{aligned} \text{gain}(t) = {} & t\,(y_i - y_j) + \tfrac12\lVert\mathbf{w}\rVert^2 \\ & - \tfrac12\lVert\mathbf{w} + t\,(\mathbf{x}_i - \mathbf{x}_j)\rVert^2 \\ = {} & t\,\bigl((y_i - \mathbf{w}\cdot\mathbf{x}_i) - (y_j - \mathbf{w}\cdot\mathbf{x}_j)\bigr) \\ & - \tfrac12 t^2\,\lVert\mathbf{x}_i - \mathbf{x}_j\rVert^2. \end{aligned}$$
#
# The two inner brackets are the residuals $g_i$ and $g_j$.

# %% [markdown] slideshow={"slide_type": "slide"}
# The gain in $D$ is a parabola in $t$:
#
# $$\text{gain}(t) = t\,\underbrace{(g_i - g_j)}_{\text{slope}} - \tfrac12 t^2\,\underbrace{\lVert\mathbf{x}_i - \mathbf{x}_j\rVert^2}_{\text{curvature}}.$$
#
# Its peak is at $t = \text{slope}/\text{curvature}$.

# %% [markdown]
# That is where its derivative, $\text{slope} - t\cdot\text{curvature}$, is zero. The curvature can be read from $K$, as $K_{ii} + K_{jj} - 2K_{ij}$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The peak may lie outside the box. Since $\alpha_i$ has room to rise by $\text{hi}_i - \alpha_i$, and $\alpha_j$ to fall by $\alpha_j - \text{lo}_j$, we **clip** the step:
#
# $$t = \min\Bigl(\frac{\text{slope}}{\text{curvature}},\ \ \text{hi}_i - \alpha_i,\ \ \alpha_j - \text{lo}_j\Bigr).$$

# %% [markdown]
# The parabola climbs all the way to its peak, so stopping at the bound is the best we can do. The picture shows the first step on OR, with $\mathbf{x}_i = (0, 1)$ and $\mathbf{x}_j = (0, 0)$. At the start $g = y$, so the slope is 2, and the curvature is 1.

# %%
X_or, y_or = datasets.or_gate()
K_or = X_or @ X_or.T

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the step in two boxes, and its gain
ts = np.linspace(0, 3.6, 73)
gains = [D(t * np.array([-1, 1, 0, 0]), K_or, y_or) for t in ts]
assert np.allclose(gains, 2 * ts - ts**2 / 2)  # guard
left, right = plots.panels(2, 3.9, 3.1)
left.plot(ts, -ts, color=plots.GREEN)
right.plot(ts, gains, color=plots.GREEN)
for limit, color, style, shape, note in [(1, plots.RED, "--", "^", "clipped"), (3, plots.PURPLE, ":", "D", "at the peak")]:
    t = next(solvers.smo(solvers.svm_dual(K_or, y_or, limit))).alpha[1]
    assert t == min(2, limit)  # guard
    left.plot([0, limit, limit, 0, 0], [0, 0, -limit, -limit, 0], style, color=color, label=f"box for C = {limit}")
    left.plot(t, -t, shape, color=color, markersize=9, label=f"t = {t:g}: {note}")
    right.axvline(limit, color=color, linestyle=style)
    right.plot(t, 2 * t - t**2 / 2, shape, color=color, markersize=9)
left.set(title="The pair moves along a diagonal", xlabel=r"$\alpha_i$", ylabel=r"$\alpha_j$", aspect="equal")
right.set(title="It stops at the peak or a bound", xlabel="t", ylabel="gain in D")
plots.legend(right);

# %% [markdown] slideshow={"slide_type": "-"}
# This is the first step on OR. The large box lets the step reach the peak, $t = 2$. The small one stops it at $t = 1$.

# %% [markdown]
# Clipping is how an $\alpha_i$ lands *exactly* on 0 or $\pm C$.

# %% [markdown]
# ### Which pair
#
# A step gains something if $\alpha_i$ can rise, $\alpha_j$ can fall, and $g_i > g_j$. That is exactly an overlap of the two rows in section 4. So SMO can climb until the KKT conditions hold, and it stops when the KKT violation is at most a tolerance.
#
# Trying all pairs would cost $N^2$ comparisons a step, so we choose $i$ first, and then $j$.

# %% [markdown] slideshow={"slide_type": "slide"}
# Among the examples that can rise, take for $i$ the one with the highest residual. For $j$, the lowest residual would give the steepest start, but a steep parabola may turn over at once. At its peak, the gain is
#
# $$\frac{\text{slope}^2}{\text{curvature}} - \frac12\,\frac{\text{slope}^2}{\text{curvature}} = \frac{\text{slope}^2}{2\cdot\text{curvature}}.$$
#
# Among the examples that can fall and have $g_j < g_i$, we take the $j$ for which this is largest: a *nearby* example with a much lower residual.

# %% [markdown]
# The rule ignores clipping, so a step may gain less than it promised. This **second-order** choice, due to Fan, Chen and Lin (2005), is the one LIBSVM uses. We watch it make the third step on our 30 points.

# %%
alpha = steps[1].alpha  # after two steps
g = y - K @ alpha
i = np.where(alpha < dual.hi, g, -np.inf).argmax()
partners = np.flatnonzero((alpha > dual.lo) & (g < g[i]))
slope, curvature = g[i] - g[partners], ((X[i] - X[partners]) ** 2).sum(axis=1)
steepest, highest = slope.argmax(), (slope**2 / curvature).argmax()
assert steepest != highest and partners[highest] == steps[2].j  # guard
assert np.isclose(steps[2].alpha[i] - alpha[i], slope[highest] / curvature[highest])  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the gain for every possible partner j
ax, t = plots.panels(1, 7.4, 3)[0], np.linspace(0, 3, 301)
parabolas = np.outer(t, slope) - np.outer(t**2, curvature) / 2
ax.plot(t, parabolas, color=plots.GRAY, linewidth=0.7, alpha=0.6)
ax.plot(t, parabolas[:, steepest], "--", color=plots.RED, label="steepest start")
ax.plot(t, parabolas[:, highest], color=plots.GREEN, linewidth=2.5, label="highest peak: our j")
ax.set(title="The steepest start is not the highest peak", xlabel="t", ylabel="gain in D")
ax.set(xlim=(0, 1.9), ylim=(0, 1.15 * parabolas.max()))
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# Each parabola is one possible $j$. The dashed one starts steepest, but soon turns over. The green one climbs about three times as high.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The whole algorithm
#
# Start at $\boldsymbol\alpha = \mathbf{0}$, where each residual is $g_n = y_n$. Repeat until the KKT violation is within the tolerance:
#
# 1. Of the examples that can rise, take the $i$ with the highest residual.
# 2. Take the partner $j$ with the highest peak.
# 3. Raise $\alpha_i$ and lower $\alpha_j$ by the clipped step $t$.
# 4. Update every residual: $g_n \leftarrow g_n - t\,(K_{in} - K_{jn})$.
#
# A step reads only two rows of $K$, and its diagonal.

# %% [markdown]
# The residuals change in this way because $\mathbf{w}$ grew by $t\,(\mathbf{x}_i - \mathbf{x}_j)$. Here is the algorithm in code.

# %%
show_source(solvers.smo)

# %% [markdown]
# Follow it on OR with $C = 10$, numbering the corners $(0,0)$, $(0,1)$, $(1,0)$, $(1,1)$ from 1 to 4. The first step, pictured above, gives $\boldsymbol\alpha = (-2, 2, 0, 0)$ and $\mathbf{w} = (0, 2)$. The residuals become $(-1, -1, 1, -1)$, so $i = 3$.
#
# Corners 1 and 2 can fall, each with slope 2. Their curvatures are 1 and 2, so they promise gains of 2 and 1. We take $j = 1$ and $t = 2$.

# %%
dual_or = solvers.svm_dual(K_or, y_or, 10)
for step in solvers.smo(dual_or):
    print(f"i = {step.i + 1}, j = {step.j + 1}: α = {step.alpha}   D = {D(step.alpha, K_or, y_or):g}")
b = solvers.recover_b(dual_or, step.alpha)
assert np.allclose(step.alpha, [-4, 2, 2, 0])  # guard
print(f"w = {step.alpha @ X_or}, b = {b:g}, gap = {solvers.duality_gap(dual_or, step.alpha, b):g}")

# %% [markdown]
# Two steps reach lecture 03's solution, and the gap of zero proves that it is optimal.

# %% [markdown]
# ### Watching the gap close
#
# The lab runs SMO on our 30 points, sorted by class. It takes $b$ from `recover_b` at each step. The left panel shows the line and the step's pair, $i$ and $j$. The middle panel has a bar for each $\alpha$. The right panel shows $J$ and $D$ through the run, with the gap between them shaded and the minimum dashed.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Every step of SMO raises the lower bound $D$. Does every step also reduce the upper bound $J$?
#
# <details><summary>Answer</summary>
#
# No. SMO never looks at $J$, and a step that helps one pair can swing the line away from many other points. $J$ must only stay above $D$, and meet it in the end.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.smo_steps()

# %% [markdown]
# Things to try:
#
# 1. Drag the step to 0 and press play. In the middle panel, the red segments show one $\alpha$ rising and one falling by the same $t$. Step 1 is clipped at $t = C$. Step 2 raises $D$ from 1.22 to 2.77, but also raises $J$, from 10.6 to 41.9.
# 2. Go to the last step, 34. The gap has closed, with 8 bound support vectors at $\pm C$ and 3 free ones. It first dipped below 1% at step 16, so half of the steps only refine a line that is already good.
# 3. Stay at the last step, and raise $C$ to 10 and then 30 (click the number to type). The line is practically the same at both, but the steps grow from 113 to 264.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Why a large $C$ slows SMO
#
# Why should the same line take more steps to find at a larger $C$? We compare SMO with the **interior-point method**, another solver, which moves all the $\alpha_i$ at once.

# %% [markdown]
# Section 8 describes that method. For both, we count the steps on our 30 points until $D$ is within 0.01% of the optimum, at $C$ = 0.1, 1, 10, 100 and 1,000. The lab stopped on the KKT violation instead, so its counts differ.

# %% [markdown] slideshow={"slide_type": "-"}
# **Predict.** Our classes overlap. From $C = 100$ to 1,000, by what factor will each method's number of steps grow?
#
# <details><summary>Answer</summary>
#
# SMO's grows about tenfold. The interior-point method's hardly grows at all.
#
# </details>

# %% tags=["hide-input"]
# Count a solver's steps until D is within 0.01% of the optimum
def steps_needed(solver, C):
    problem = solvers.svm_dual(K, y, C)
    goal = 0.9999 * D(solvers.solve_dual(problem).alpha, K, y)
    return next(count for count, step in enumerate(solver(problem), 1) if D(step.alpha, K, y) >= goal)

# %% slideshow={"slide_type": "slide"} tags=["varies", "hide-input"]
# Print and draw the counts, for five values of C
Cs, ax, counts = [0.1, 1, 10, 100, 1000], plots.panels(1, 6.6, 3)[0], {}
print(f"{'C':15}", *(f"{each:6,}" for each in Cs))
for name, solver, style, color in [
    ("SMO", solvers.smo, "o-", plots.RED), ("interior point", solvers.interior_point, "D--", plots.PURPLE)
]:
    counts[name] = [steps_needed(solver, each) for each in Cs]
    print(f"{name:15}", *(f"{count:6,}" for count in counts[name]))
    ax.loglog(Cs, counts[name], style, color=color, label=name)
assert 8 < counts["SMO"][-1] / counts["SMO"][-2] < 12 and max(counts["interior point"]) < 20  # guard
ax.set(title="SMO's steps grow with C", xlabel="C", ylabel="steps")
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# On these overlapping classes, SMO's count ends up growing in proportion to $C$, while the other stays below 20.

# %% [markdown]
# On separable data the growth ends, once $C$ gives the hard margin and no $\alpha_i$ reaches $\pm C$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Zigzagging up a ridge
#
# The reason for the growth is in SMO's step. Every violator's $\alpha_i$ must travel from 0 to $\pm C$. But $\text{slope}/\text{curvature}$ contains no $C$: a larger $C$ moves the bounds farther away without making the steps longer.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Three examples with one feature are enough to see it: $x = 0$ and $x = 3$ are positive, and $x = 1$ between them is negative. The zero sum gives $\alpha_2 = -\alpha_1 - \alpha_3$, so $w = \alpha_2 + 3\alpha_3 = 2\alpha_3 - \alpha_1$ and
#
# $$D = 2(\alpha_1 + \alpha_3) - \tfrac12(2\alpha_3 - \alpha_1)^2.$$
#
# The feasible set is a triangle: $\alpha_1 \ge 0$, $\alpha_3 \ge 0$ and $\alpha_1 + \alpha_3 \le C$.

# %% tags=["hide-input"]
# Set up the three examples, and the picture of their feasible triangle
x3, y3 = np.array([0.0, 1, 3]), np.array([1, -1, 1])
K3 = np.outer(x3, x3)


def triangle(ax, C):
    a1, a3 = np.meshgrid(np.linspace(0, C, 200), np.linspace(0, C, 200))
    height = np.ma.masked_where(a1 + a3 > C, 2 * (a1 + a3) - (2 * a3 - a1) ** 2 / 2)
    ax.contourf(a1, a3, height, np.linspace(0, 2 * C, 9), cmap=plots.SIGNED, vmin=-3 * C, vmax=3 * C)
    ax.plot([0, C, 0, 0], [0, 0, C, 0], color=plots.GRAY, linewidth=1)
    ax.plot(2 * C / 3, C / 3, "*", color=plots.INK, markersize=13, zorder=3, label="optimum")
    ax.set(xlabel="α₁", ylabel="α₃", aspect="equal", xlim=(-0.04 * C, C), ylim=(-0.04 * C, C))

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw SMO's path for two values of C
for limit, ax in zip((10, 50), plots.panels(2, 3.8, 3.3), strict=True):
    path = np.array([np.zeros(3), *(step.alpha for step in solvers.smo(solvers.svm_dual(K3, y3, limit)))])
    assert np.allclose(path[-1], limit * np.array([2, -3, 1]) / 3)  # guard
    triangle(ax, limit)
    ax.plot(path[:, 0], path[:, 2], ".-", color=plots.RED, linewidth=1.2, markersize=4, label="SMO")
    ax.set_title(f"C = {limit}: {len(path) - 1} steps")
assert len(path) - 1 == 24  # guard
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# Deeper green is higher $D$. Following the ridge means changing all three $\alpha_i$ at once. A pair moves across it, so SMO zigzags.

# %% [markdown]
# The ridge is the line $\alpha_1 = 2\alpha_3$. Along it the three examples cancel in $w$, so $D$ climbs without curving until $\alpha_2$ reaches its bound, $-C$. In the white parts, $D$ is below 0. A step goes sideways when it changes $\alpha_1$ and $\alpha_2$, and upward when it changes $\alpha_3$ and $\alpha_2$. Five times the $C$ makes the ridge five times as long, with stairs of the same size: compare the axes.
#
# Features in large units do the same harm. Multiplying them by 10 multiplies the curvature by 100, so each step is a hundredth as long. That is as bad as multiplying $C$ by 100, and it is why `SVC` was slow on the raw tumors. Its `n_iter_` counts the SMO steps.

# %% tags=["varies"]
print(f"raw: {svc.n_iter_[0]:,} steps   standardized: {svc_scaled.n_iter_[0]:,} steps")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. The interior-point method, in outline
#
# To follow a ridge, move all the $\alpha_i$ together. **Newton's method** does that: it fits a quadratic to a function's slopes and curvatures, and jumps to its peak by solving a linear system.
#
# But it cannot handle the bounds of the box. So we replace them with a smooth **barrier**, which falls to $-\infty$ at each bound.

# %% [markdown] slideshow={"slide_type": "slide"}
# Give the barrier a weight $\tau > 0$. Keeping $\sum_i \alpha_i = 0$, we maximize
#
# $$D(\boldsymbol\alpha) + \tau\sum_i \bigl(\log(\alpha_i - \text{lo}_i) + \log(\text{hi}_i - \alpha_i)\bigr).$$
#
# A large $\tau$ holds the peak far from the bounds. As $\tau$ falls to 0, the peak slides to the optimum, along a curve called the **central path**. An **interior-point method** takes a Newton step toward that path, lowers $\tau$, and repeats.

# %% [markdown]
# We trace the path for the three examples with a general optimizer, and add our solver's steps.

# %% tags=["hide-input"]
# Trace the central path, and take six steps of the interior-point method
dual3 = solvers.svm_dual(K3, y3, 50)


def cost(point, tau):  # minus (D + barrier), at the point (α₁, α₃)
    alpha = np.array([point[0], -point.sum(), point[1]])
    room = np.append(alpha - dual3.lo, dual3.hi - alpha)
    return -D(alpha, K3, y3) - tau * np.log(room).sum() if room.min() > 0 else np.inf


central = np.array([minimize(cost, [10, 10], (tau,), "Nelder-Mead").x for tau in np.logspace(5, -2, 40)])
iterates = list(islice(solvers.interior_point(dual3), 6))
newton = np.array([iterate.alpha for iterate in iterates])
assert np.allclose([central[-1], newton[-1, [0, 2]]], [100 / 3, 50 / 3], atol=0.05)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the path, the steps and the gap
left, right = plots.panels(2, 4.1, 3.3)
triangle(left, 50)
left.plot(*central.T, color=plots.INK, linewidth=1.2, label="central path")
left.plot(newton[:, 0], newton[:, 2], "D--", color=plots.PURPLE, markersize=5, label="interior point")
left.annotate("large τ", central[0], (12, 22), arrowprops={"arrowstyle": "->"})
for number, alpha in enumerate(newton[:2], 1):
    left.text(alpha[0], alpha[2] - 2.4, number, ha="center")
left.set(title="C = 50, close up", xlim=(10, 38), ylim=(3, 26))
right.semilogy(range(1, 7), [iterate.complementarity for iterate in iterates], "D--", color=plots.PURPLE)
right.set(title="The gap shrinks quickly", xlabel="step", ylabel="the solver's estimate of J − D")
plots.legend(left);

# %% [markdown] slideshow={"slide_type": "-"}
# Two long steps bring the interior-point method near the optimum. SMO took 24 steps to reach it, though each was much cheaper. Each late interior-point step cuts the gap by a large factor.

# %% [markdown]
# The central path starts in the middle of the triangle, bends onto the ridge, and follows it to the optimum. Our solver, Mehrotra's variant of 1992, keeps only loosely to the path. From its third step on, the diamonds hide under the star. The steps never reach a bound, so `LinearSVM` finishes by moving the $\alpha_i$ that are nearly at a bound onto it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Choosing a solver
#
# Newton steps are not cheap. In this plain form, each solves a system of about $N$ equations, at a cost that grows as $N^3$, with all of $K$ in memory.
#
# An SMO step costs about $N$ operations, given two rows of $K$, which can be computed when needed.
#
# So SMO suits a moderate $C$, and the interior-point method a small $N$.

# %% [markdown]
# `LinearSVM` uses both. It runs SMO only until it is fairly clear which $\alpha_i$ are free. For those, the KKT conditions are linear equations, so it solves them, and corrects the list of free ones until the gap is zero. If the gap stays open, it calls on the interior-point method. [Lecture 09](09_large_data.ipynb) takes up large data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | | The linear SVM, in dual form |
# |---|---|
# | Representation | $f(\mathbf{x}) = \sum_i \alpha_i\,\mathbf{x}_i\cdot\mathbf{x} + b$ |
# | Evaluation | Maximize $\sum_i y_i\alpha_i - \tfrac12\boldsymbol\alpha^\top K\boldsymbol\alpha$, with $\sum_i \alpha_i = 0$ and $0 \le y_i\alpha_i \le C$ |
# | Optimization | SMO or an interior-point method, checked by the duality gap |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Lagrange multipliers turn constraints into costs. Any feasible multipliers give a lower bound $D$ on the minimum, and for the SVM the best bound equals it.
# - The gap $J - D$ bounds how far a line's objective is above the minimum. It is zero exactly when the KKT conditions hold, and they also give $b$.
# - SMO moves one pair by slope over curvature, clipped to the box. On overlapping classes, a large $C$ makes it zigzag.
# - An interior-point method takes a few costly steps, almost regardless of $C$.

# %% [markdown]
# Remember that our $\alpha_i$ are signed. Other books' multipliers are $\lambda_i = y_i\alpha_i$, between 0 and $C$, and are not the regularization strength.

# %% [markdown]
# ## Problems
#
# **1. What a multiplier measures.** Minimize $\tfrac12 w^2$ subject to $w \ge c$, for any number $c$. Find the dual function and the best $\lambda$. Compare that $\lambda$ with the rate at which the minimum grows with $c$.
#
# <details><summary>Hint</summary>
#
# Write the constraint as $c - w \le 0$, form the Lagrangian as in section 1, and minimize it over $w$. Since $\lambda$ may not be negative, the sign of $c$ makes two cases.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({r"The best $\lambda$ at $c = 3$, then at $c = -2$": (3, 0)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# $\mathcal{L} = \tfrac12 w^2 + \lambda(c - w)$ is least at $w = \lambda$, so $D = c\lambda - \tfrac12\lambda^2$. Over $\lambda \ge 0$, this is highest at $\lambda = \max(c, 0)$.
#
# For $c > 0$ the minimum is $\tfrac12 c^2$, whose derivative is $c$. For $c \le 0$ it is 0, whose derivative is 0. Either way the derivative equals $\lambda$. The multiplier is what tightening the constraint costs, per unit. So an example's $\lambda_i$ says how fast the optimal $J$ would grow if that example had to reach a little more than $y_i f_i = 1$.
#
# </details>

# %% [markdown]
# **2. A whole dual by hand.** With one feature, $x = 1$ is negative and $x = 3$ is positive. Solve the dual for every $C$, and use the residuals to find every optimal $b$.
#
# <details><summary>Hint</summary>
#
# The zero sum leaves one unknown, so $D$ is a parabola in it, to be maximized inside the box. For $b$, ask which $\alpha_i$ can rise and which can fall (section 4).
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({
    r"$(\alpha_1, \alpha_2, b)$ at $C = 1$": (-1 / 2, 1 / 2, -2),
    r"$(\alpha_1, \alpha_2)$ at $C = 0.1$": (-1 / 10, 1 / 10),
    "Least and greatest optimal $b$ at $C = 0.1$": (-6 / 5, 2 / 5),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The zero sum gives $\boldsymbol\alpha = (-a, a)$ with $0 \le a \le C$. Then $w = -a + 3a = 2a$ and $D = 2a - 2a^2$, which peaks at $a = \tfrac12$. So $a = \min(\tfrac12, C)$. The residuals are $g_1 = -1 - 2a$ and $g_2 = 1 - 6a$.
#
# For $C \ge \tfrac12$ both residuals are $-2$, so $w = 1$ and $b = -2$. For $C < \tfrac12$, $\alpha_1 = -C$ can only rise and $\alpha_2 = C$ can only fall, so $-1 - 2C \le b \le 1 - 6C$. This agrees with problem 4 of lecture 03.
#
# </details>

# %% [markdown]
# **3. Two audits.** Take OR with $C = 1$, and the corners in the order $(0, 0)$, $(0, 1)$, $(1, 0)$, $(1, 1)$. (a) A solver returns $\boldsymbol\alpha = (-1, 1, 0, 0)$ and $b = 0$. Between which values is the minimum, and which example causes the gap? (b) Another returns $\boldsymbol\alpha = (-1, 1, 1, 0)$, and claims that no line has $J$ below its $D$. Yet lecture 03 found $J = 1.75$. What is wrong?
#
# <details><summary>Hint</summary>
#
# (a) Get $\mathbf{w}$ from $\boldsymbol\alpha$, compute $D$ and $J$, and split the gap into the shares of section 3. (b) Reread in section 2 what $\boldsymbol\alpha$ must satisfy for $D$ to be a lower bound.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({
    "(a) The lower bound, then the upper": (3 / 2, 5 / 2),
    "(a) The example's number, from 1 to 4": 3,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# (a) This $\boldsymbol\alpha$ is feasible, with $\mathbf{w} = (0, 1)$ and $D = 2 - \tfrac12 = 1.5$. The values of $yf$ are $(0, 1, 0, 1)$, so $J = \tfrac12 + 2 = 2.5$. The minimum is between 1.5 and 2.5. Corners 2 and 4 are on their edge, and corner 1 is a violator with $\lambda_1 = C$, so their shares are 0. Corner 3 is a violator with $\lambda_3 = 0$, and its share, $(1 - 0)(1 - 0) = 1$, is the whole gap.
#
# (b) The formula gives $3 - 1 = 2$, but the $\alpha_i$ sum to 1. The Lagrangian then slopes in $b$, and its minimum is $-\infty$. Only a feasible $\boldsymbol\alpha$ is a certificate.
#
# </details>

# %% [markdown]
# **4. One step.** Take one SMO step from problem 3's $\boldsymbol\alpha = (-1, 1, 0, 0)$. Is it clipped? Is the result optimal?
#
# <details><summary>Hint</summary>
#
# List the four residuals, and mark which $\alpha_i$ can rise and which can fall. Section 6 then gives the pair and the step, and section 4 the test for optimality.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({
    "The pair $(i, j)$, counting from 1": (3, 2),
    "The step $t$": 1 / 2,
    r"$\boldsymbol\alpha$ after the step": (-1, 1 / 2, 1 / 2, 0),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# With $\mathbf{w} = (0, 1)$, the residuals are $(-1, 0, 1, 0)$. Corners 1, 3 and 4 can rise, so $i = 3$. Only corner 2 can fall, so $j = 2$. The slope is 1, and the curvature is $\lVert(1, 0) - (0, 1)\rVert^2 = 2$. Both have room for 1, so $t = \tfrac12$ is not clipped, and $D$ gains $1^2/(2\cdot2) = 0.25$ to reach 1.75.
#
# Now $\boldsymbol\alpha = (-1, \tfrac12, \tfrac12, 0)$ and $\mathbf{w} = (\tfrac12, \tfrac12)$, with residuals $(-1, \tfrac12, \tfrac12, 0)$. The highest that can rise and the lowest that can fall are both $\tfrac12$. So this is optimal, with $b = \tfrac12$. The pair had the same label: SMO also moves weight within a class.
#
# </details>

# %% [markdown]
# **5. Along the ridge.** For section 7's three examples, take $\boldsymbol\alpha = s\,(2, -3, 1)$. Find the best feasible $s$, and prove that it is optimal by giving a line with $J = D$. What does the dual tell you when $C = \infty$?
#
# <details><summary>Hint</summary>
#
# Work out $w$ and $D$ in terms of $s$, and see which $\alpha_i$ reaches its bound first. The residual of a free support vector gives you $b$ (section 4).
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"The best $s$, divided by $C$": 1 / 3, "The line's $(w, b)$": (0, 1)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The sum is zero and $w = s\,(0 - 3 + 3) = 0$, so $D = 6s$. The box asks for $3s \le C$, so the best is $s = C/3$, with $D = 2C$. The first and third examples are free, and both have the residual 1, so $b = 1$. With $w = 0$ and $b = 1$, only the negative example has slack, and it is 2. So $J = 2C = D$, and both are optimal.
#
# With $C = \infty$, every $s \ge 0$ is feasible, so the lower bound rises without limit. Any line that obeyed the hard margin's constraints would give a finite upper bound. So there is no such line: the dual has proved that the classes cannot be separated.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("04")

# %% [markdown]
# ## Next
#
# In [assignment 3](assignments/a3_duality.ipynb) you write the dual objective, the KKT violation and an SMO step, and then a solver that needs no pairs.
#
# We can now find the best line and prove it. But on XOR even the best line is useless. In [lecture 05](05_feature_transforms.ipynb) we keep the SVM and change the space that the points live in.
