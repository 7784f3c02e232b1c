# %% [markdown] slideshow={"slide_type": "slide"}
# # 01 · The perceptron
#
# Given points of two kinds, how can a program find a line between them, using nothing but its own mistakes?

# %% [markdown]
# **You will learn to** read a linear classifier as geometry, measure its mistakes with three losses, derive the perceptron from one of them, and prove that it stops whenever a separating line exists.
#
# **Before you start,** know dot products, lengths of vectors and partial derivatives. [Lecture 00](00_start_here.ipynb) has a self-test and explains the labs.
#
# **Time:** about 105 minutes, in two sittings: sections 1 to 4, and 5 to 9. The five problems take about 50 minutes more. All the data in this lecture is synthetic, and small enough to draw.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np

from course_lib import Perceptron, answer_box, datasets, labs, losses, plots, show_source, solvers

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Classifying with a line
#
# In **classification** we describe each case by $d$ numbers, its **features**, collected in a vector $\mathbf{x}$. The answer is its **label** $y$, which we write as $+1$ or $-1$.
#
# We get $N$ **training examples** $(\mathbf{x}_1, y_1), \dots, (\mathbf{x}_N, y_N)$ and want a rule that labels new cases correctly.

# %% slideshow={"slide_type": "slide"}
X, y = datasets.blobs(n=40, noise=0.7)
plots.points(X, y, title="N = 40 examples with d = 2 features");

# %% [markdown] slideshow={"slide_type": "-"}
# We call these two clouds the *blobs*. Blue circles tend to have large features, and orange squares small ones.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The score and the boundary
#
# To tell the classes apart, give each feature a weight, and add up the weighted features:
#
# $$f(\mathbf{x}) = w_1x_1 + \dots + w_dx_d + b = \mathbf{w}\cdot\mathbf{x} + b.$$
#
# We call $f(\mathbf{x})$ the **score**, $\mathbf{w}$ the **weights** and $b$ the **bias**. A **linear classifier** predicts $+1$ where the score is positive and $-1$ elsewhere.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The points with score zero form its **boundary**. Data is **separable** if some such boundary has the two classes strictly on opposite sides.

# %% [markdown]
# The boundary is a line when $d = 2$, a plane when $d = 3$, and a **hyperplane** in general.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What the weights and the bias mean
#
# Take $\mathbf{w} = (3, 4)$ and $b = -10$. The point $\mathbf{x} = (2, 6)$ has score $6 + 24 - 10 = 20$.
#
# **Predict.** Which way does $\mathbf{w}$ point, compared with the boundary? Is $\mathbf{x}$ 20 units away from the boundary?
#
# <details><summary>Answer</summary>
#
# The vector $\mathbf{w}$ is perpendicular to the boundary, and $\mathbf{x}$ is only 4 units away. Doubling $\mathbf{w}$ and $b$ would double the score without moving the boundary, so a score cannot be a distance.
#
# </details>

# %%
w, b, x = np.array([3.0, 4.0]), -10.0, np.array([2.0, 6.0])

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the boundary, the weights and the point x
p = np.array([-0.4, 2.8])  # the point of the boundary nearest to x

ax = plots.panels(1, 5.6, 3.9)[0]
ax.set(xlim=(-3, 7), ylim=(-0.5, 8.5), aspect="equal", xlabel="x₁", ylabel="x₂", title="The score rises along w")
for level in (0, 10, 20):
    plots.line(w, b, ax, level=level, color=plots.GRAY if level else plots.INK, dashed=level > 0)
    ax.text(-2.7 + 0.12 * level, 4.55 + 0.16 * level, f"f = {level:g}", rotation=-37, va="center")
ax.annotate("", (2 + w[0], 1 + w[1]), (2, 1), arrowprops={"arrowstyle": "-|>", "shrinkA": 0, "color": plots.INK})
ax.plot(*np.transpose([p, x]), "o:", color=plots.GREEN)
for at, text in [((5.1, 5.1), "w"), (p - 0.5, "p"), (x + 0.2, "x"), ((1.6, 4.8), "r = 4")]:
    ax.text(*at, text)

# %% [markdown] slideshow={"slide_type": "-"}
# Points of equal score lie on parallel lines, and $\mathbf{w}$ crosses them at right angles.

# %% [markdown]
# To see why, take two points $\mathbf{p}$ and $\mathbf{q}$ on the boundary. Subtracting $f(\mathbf{q}) = 0$ from $f(\mathbf{p}) = 0$ leaves $\mathbf{w}\cdot(\mathbf{p} - \mathbf{q}) = 0$. So $\mathbf{w}$ is perpendicular to every direction within the boundary.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From score to distance
#
# Start at a point $\mathbf{p}$ of the boundary and walk a distance $r$ along $\mathbf{w}$, which brings you to $\mathbf{x} = \mathbf{p} + r\,\mathbf{w}/\lVert\mathbf{w}\rVert$. Then
#
# $$f(\mathbf{x}) = \underbrace{\mathbf{w}\cdot\mathbf{p} + b}_{0} {} + r\,\frac{\mathbf{w}\cdot\mathbf{w}}{\lVert\mathbf{w}\rVert} = r\lVert\mathbf{w}\rVert.$$
#
# So $r = f(\mathbf{x})/\lVert\mathbf{w}\rVert$. This is the **signed distance** from the boundary, positive on the side that $\mathbf{w}$ points to. For our point it is $20/5 = 4$.

# %% [markdown]
# For the origin the signed distance is $b/\lVert\mathbf{w}\rVert$, so changing $b$ slides the boundary without turning it. To check our point's distance, try many points of the boundary and keep the nearest.

# %%
x1 = np.linspace(-10, 10, 2001)
on_boundary = np.column_stack([x1, (10 - 3 * x1) / 4])  # 3 x₁ + 4 x₂ − 10 = 0, solved for x₂
r = (w @ x + b) / np.linalg.norm(w)
nearest = np.linalg.norm(on_boundary - x, axis=1).min()
assert np.allclose([r, nearest], 4)  # guard
print(f"formula: {r:.3f}   search: {nearest:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Absorbing the bias
#
# The bias is just the weight of a feature that is always 1. Append that feature to every example, and $b$ to the weights:
#
# $$\begin{gathered}
# \tilde{\mathbf{x}} = (x_1, \dots, x_d, 1), \qquad \tilde{\mathbf{w}} = (w_1, \dots, w_d, b), \\
# f(\mathbf{x}) = \tilde{\mathbf{w}}\cdot\tilde{\mathbf{x}}.
# \end{gathered}$$
#
# This is called **absorbing the bias**. It leaves one vector to learn, which will shorten our proofs.

# %%
def absorb(X):
    return np.column_stack([X, np.ones(len(X))])


assert np.allclose(absorb(X) @ np.append(w, b), X @ w + b)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# Here is the bias being absorbed, for a single feature and $f(x) = x - 2.5$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw four points before and after absorbing the bias
row, signs = np.array([1.0, 1.8, 3.2, 4.0]), [-1, -1, 1, 1]
window = plots.Limits((-0.5, 4.6), (-0.6, 2))
left, right = plots.panels(2, 4.4, 2.5)
plots.points(np.column_stack([row, 0 * row]), signs, left, limits=window, xlabel="x", ylabel="", title="A threshold at x = 2.5")
plots.points(absorb(row), signs, right, limits=window, xlabel="x", ylabel="constant feature", title="A line through the origin")
plots.line([1, 0], -2.5, left).set_yticks([])
right.plot([1, 4], [1, 1], ":", color=plots.GRAY, zorder=0)
plots.line([1, -2.5], 0, right).plot(0, 0, "+", color=plots.INK, markersize=14);

# %% [markdown] slideshow={"slide_type": "-"}
# On the right the points are lifted to height 1. The new boundary passes through the origin, marked +, and still cuts the row of points at 2.5.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. How wrong is a line?
#
# To search for a good line we need a number that says how bad a line is.
#
# Multiply an example's score by its label. The product $yf$ is positive when the two signs agree, so one test serves both classes: the example is a **mistake** when $yf \le 0$.

# %% [markdown]
# A point exactly on the boundary has not been separated, so it counts as a mistake whatever its label.

# %% [markdown] slideshow={"slide_type": "fragment"}
# A **loss** $\ell$ turns $yf$ into a cost. The obvious one is the **0/1 loss**, $[yf \le 0]$, where the brackets mean 1 if true and 0 if false.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Losses with a slope
#
# The 0/1 loss is the same for a near miss as for a large error. Two other losses measure how far off the score is:
#
# $$\begin{aligned}
# \textbf{perceptron loss:}\quad & \max(0, -yf), \\
# \textbf{hinge loss:}\quad & \max(0, 1 - yf).
# \end{aligned}$$
#
# The hinge loss also penalizes a correct answer whose score is small, with $0 < yf < 1$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# To judge a whole line, take the **mean loss** over the training examples:
#
# $$L(\mathbf{w}, b) = \frac1N\sum_{i=1}^N \ell\big(y_i f(\mathbf{x}_i)\big).$$

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the three losses, and their means as the line slides
LOSSES = {
    "0/1": (losses.zero_one, {"color": plots.INK, "linewidth": 1}),
    "perceptron": (losses.perceptron, {"color": plots.PURPLE, "linestyle": "--", "linewidth": 2.4}),
    "hinge": (losses.hinge, {"color": plots.GREEN, "linewidth": 3, "zorder": 1}),
}
yf, shifts = np.linspace(-2, 2.5, 901), np.linspace(-3, 3, 601)
left, right = plots.panels(2, 4.4, 3)
for name, (loss, style) in LOSSES.items():
    left.plot(yf, loss(yf, 1), label=f"{name} loss", **style)  # loss(scores, y): with y = 1, the score is y·f
    right.plot(shifts, [loss(X @ [1, 1] + b, y).mean() for b in shifts], **style)
left.set(xlabel="y·f", ylabel="loss", title="One example")
right.set(xlabel="b", ylabel="mean loss", title="All 40, sliding the line with w = (1, 1)")
plots.legend(left);

# %% [markdown] slideshow={"slide_type": "-"}
# The mean 0/1 loss, on the right, is the share of mistakes. It is a staircase, while the other two slope toward the good lines.

# %% [markdown]
# Where the staircase is flat, a small move of the line does not change the loss, so it gives no hint of which way is better.
#
# ### Placing a line by hand
#
# In the lab you set the line yourself. The **angle** turns $\mathbf{w}$, and the **offset** slides the line along $\mathbf{w}$. The right panel shows each example's $yf$ under the three losses.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** The next lab has a **scale** slider, which multiplies $\mathbf{w}$ and $b$ together. Doubling the scale leaves the line where it is. Which of the three mean losses change?
#
# <details><summary>Answer</summary>
#
# Every $yf$ doubles and keeps its sign. So the 0/1 loss stays the same, and the perceptron loss doubles. The hinge loss can go either way: mistakes cost more, and correct answers with small scores cost less.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.place_a_line()

# %% [markdown]
# Try these, in order:
#
# 1. Raise the scale from 1 to 2. The six mistakes stay, while the perceptron loss doubles from 0.096 to 0.192.
# 2. Lower the scale to 0. The perceptron loss reaches a perfect 0 for a useless classifier. The hinge loss does not have this flaw: it rises to 1.
# 3. Return to scale 1 and remove every mistake (angle 45 and offset 0 will do). Only the hinge loss is still above zero, because some points lie between the dashed lines $f = \pm1$. Raise the scale and watch those lines close in.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Why the mean loss matters
#
# We know the training labels already. What we care about is the **expected loss** $\mathbb{E}[\ell]$, the average over all the examples that the source of our data could produce.
#
# We cannot compute it, but we can estimate it if our examples are **i.i.d.**, independent and identically distributed: each is drawn from that same source, without regard to the others.

# %% [markdown]
# Recall that a random number's **variance** $\sigma^2$ is its expected squared distance from its mean, and that $\sigma$ is its **standard deviation** ([refresher](reference/refresher.ipynb), section 5).

# %% [markdown] slideshow={"slide_type": "slide"}
# Fix a line. Its losses $\ell_1, \dots, \ell_N$ are then i.i.d. numbers, each with mean $\mathbb{E}[\ell]$ and some variance $\sigma^2$. Expectations add, and so do the variances of independent numbers. Dividing the sum by $N$ divides its variance by $N^2$:
#
# $$\mathbb{E}[L] = \frac{N\,\mathbb{E}[\ell]}{N} = \mathbb{E}[\ell], \qquad \operatorname{Var}[L] = \frac{N\sigma^2}{N^2} = \frac{\sigma^2}{N}.$$
#
# So the mean loss is right on average, and its typical error $\sigma/\sqrt N$ shrinks to zero. This is the **law of large numbers**.

# %% [markdown]
# We can test this, because we know our source: each feature is the label plus Gaussian (bell-curve) noise with standard deviation 0.7. For the line $f(\mathbf{x}) = x_1$, a mistake needs noise of at least 1 in the wrong direction. The probability of that is the expected 0/1 loss.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the mean loss of five growing samples, beside the expected loss
from scipy.stats import norm

expected = norm.sf(1, scale=0.7)  # the probability that the noise exceeds 1
sigma = np.sqrt(expected * (1 - expected))  # for a loss that is either 0 or 1
random, N = np.random.RandomState(0), np.arange(1, 10_001)

ax = plots.panels(1, 7, 3)[0]
ax.fill_between(N, expected - 2 * sigma / N**0.5, expected + 2 * sigma / N**0.5, color=plots.GRAY, alpha=0.2, label="±2σ/√N")
for sample in range(5):
    labels = random.choice([-1, 1], len(N))
    scores = random.normal(labels, 0.7)  # f = x₁ = label + noise
    mean_loss = losses.zero_one(scores, labels).cumsum() / N  # over the first 1, 2, 3, ... examples
    ax.plot(N, mean_loss, color=plots.GREEN, linewidth=0.9, label=None if sample else "five samples")
    assert abs(mean_loss[-1] - expected) < 0.01  # guard
ax.axhline(expected, color=plots.INK, linestyle="--", label=f"expected loss, {expected:.3f}")
ax.set(xscale="log", xlim=(10, 10_000), ylim=(0, 0.3), xlabel="number of examples N", ylabel="mean 0/1 loss")
ax.set_title("The mean loss settles on the expected loss")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# Each green curve is that line's mean loss on one growing sample. Small samples disagree widely, and large ones all settle on the expected loss. Notice that we fixed the line *before* drawing the data.

# %% [markdown]
# The gray band reaches two standard deviations, $2\sigma/\sqrt N$, to each side of the expected loss.
#
# A line chosen to fit a sample tends to look better on that sample than it really is. [Lecture 02](02_margin_and_regularization.ipynb) deals with that gap. For now, our aim is a small mean loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Gradient descent
#
# With a thousand features, we cannot place the line by hand. The **gradient** $\nabla L$ lists the partial derivatives of $L$, one for each entry of $\tilde{\mathbf{w}}$, and it points uphill.
#
# Choose a small **learning rate** $\eta > 0$. **Gradient descent** repeatedly steps against the gradient:
#
# $$\tilde{\mathbf{w}} \leftarrow \tilde{\mathbf{w}} - \eta\,\nabla L.$$

# %% [markdown]
# The learning rate is a *hyperparameter*: we choose it, and training does not change it. To see why the step helps, note that a small move $\Delta\tilde{\mathbf{w}}$ changes $L$ by about $\nabla L\cdot\Delta\tilde{\mathbf{w}}$. For our step, $\Delta\tilde{\mathbf{w}} = -\eta\nabla L$, the change is about $-\eta\lVert\nabla L\rVert^2$, a decrease.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Subgradients
#
# The perceptron and hinge losses have a sharp corner, or **kink**, where there is no derivative.
#
# But they are **convex**, or bowl-shaped, so we can use the slope of any line that touches the graph at our point and never rises above it. Such a slope is a **subgradient**.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw three lines that touch the hinge loss at its kink
ax = plots.panels(1, 5.6, 2.9)[0]
ax.plot(yf, losses.hinge(yf, 1), label="hinge loss", **LOSSES["hinge"][1])
for slope, dashes in [(-0.75, "--"), (-0.5, "-."), (-0.25, ":")]:
    ax.plot(yf, slope * (yf - 1), dashes, color=plots.GRAY, linewidth=1.2, label=f"slope {slope}")
ax.set(xlim=(-0.5, 2.5), ylim=(-0.8, 1.5), xlabel="y·f", ylabel="loss", title="Subgradients at the kink")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# At the kink, every slope from $-1$ to $0$ is a subgradient. Elsewhere the only subgradient is the derivative.

# %% [markdown]
# That derivative is $-1$ on the left and $0$ on the right. The [refresher](reference/refresher.ipynb), section 4, has more on convex functions and their subgradients.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Descending the mean hinge loss
#
# Take the slope $0$ at the kink, and write $v_i = [y_if(\mathbf{x}_i) < 1]$, so that the slope for example $i$ is $-v_i$.
#
# The gradient of $y_if(\mathbf{x}_i) = y_i\,\tilde{\mathbf{w}}\cdot\tilde{\mathbf{x}}_i$ with respect to $\tilde{\mathbf{w}}$ is $y_i\tilde{\mathbf{x}}_i$. By the chain rule, a subgradient of the mean hinge loss is
#
# $$\mathbf{g} = -\frac1N\sum_{i=1}^N v_i\,y_i\,\tilde{\mathbf{x}}_i.$$
#
# **Subgradient descent** is gradient descent with $\mathbf{g}$ in place of $\nabla L$.

# %% [markdown]
# To check the formula, nudge each weight in turn and divide the change in the loss by the nudge. This test is called **finite differences**. In the code, `losses.hinge(scores, y)` gives each example's hinge loss.

# %%
def L(w, X, y):  # no b here: to have a bias, pass absorb(X)
    return losses.hinge(X @ w, y).mean()


def subgradient(w, X, y):
    v = y * (X @ w) < 1
    return -(v * y) @ X / len(X)

# %%
w_tilde, X_tilde = np.array([-0.5, 1.0, 0.8]), absorb(X)
g = subgradient(w_tilde, X_tilde, y)
measured = [(L(w_tilde + nudge, X_tilde, y) - L(w_tilde, X_tilde, y)) / 1e-6 for nudge in 1e-6 * np.eye(3)]
assert np.allclose(g, measured)  # guard
print("formula: ", g.round(4), "\nmeasured:", np.round(measured, 4))

# %% [markdown]
# They agree, so we can descend. To fit the path in a picture, we leave out the constant feature, so there are only two weights and $b = 0$.

# %%
eta, path = 0.4, [np.array([-2.0, 0.0])]
for _ in range(40):
    path.append(path[-1] - eta * subgradient(path[-1], X, y))
assert np.all(np.diff([L(w, X, y) for w in path]) < 0)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the path of the weights, and the loss along it
w1, w2 = np.linspace(-2.5, 2.5, 60), np.linspace(-1, 2.5, 45)
left, right = plots.panels(2, 4.4, 3.1)
heights = [[L(np.array([a, c]), X, y) for a in w1] for c in w2]
left.clabel(left.contour(w1, w2, heights, [0.1, 0.5, 1, 2, 3], colors=plots.GRAY, linewidths=0.8))
left.plot(*np.transpose(path), ".-", color=plots.GREEN)
left.text(-2.25, -0.3, "start")
left.set(aspect="equal", xlabel="w₁", ylabel="w₂", title="The path, over contours of the loss")
right.plot([L(w, X, y) for w in path], ".-", color=plots.GREEN)
right.set(xlabel="step", ylabel="mean hinge loss", title="The loss along the path");

# %% [markdown] slideshow={"slide_type": "-"}
# Each point on the left is a whole classifier, with $b$ held at 0.

# %% [markdown]
# The steps start long and then shorten, as examples pass $yf = 1$ and drop out of the sum. The loss falls at every step here, but that is not guaranteed: a step can overshoot, or cross a kink and climb.
#
# *This is a good place to end the first sitting.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. The perceptron
#
# Each step of that descent reads all $N$ examples. It is cheaper to step after every single one, using only that example's loss.

# %% [markdown]
# This is called **stochastic** descent, since the examples are often taken in random order. We keep them in their given order, so that you can follow by hand.

# %% [markdown] slideshow={"slide_type": "-"}
# Take such steps on the perceptron loss, $\max(0, -yf)$. If $yf > 0$, the slope is zero and nothing happens. Otherwise take the slope $-1$, this time at the kink too. The subgradient is then $-y\tilde{\mathbf{x}}$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Subtracting $\eta$ times the subgradient means *adding* $\eta y\tilde{\mathbf{x}}$. With the bias written out, this is the **update** of Frank Rosenblatt's **perceptron** (1958):
#
# $$\text{if } y f(\mathbf{x}) \le 0: \qquad \begin{aligned}
# \mathbf{w} &\leftarrow \mathbf{w} + \eta\,y\,\mathbf{x}, \\
# b &\leftarrow b + \eta\,y.
# \end{aligned}$$
#
# We start from $\mathbf{w} = \mathbf{0}$ and $b = 0$, where every score is zero.

# %% [markdown]
# So at the start every example is at the kink, which is why we chose the slope $-1$ there. With the slope 0, the test would be $yf < 0$. No example would pass it, and the weights would stay at zero forever.
#
# ### What an update does

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the boundary before and after one update
missed, w_old = np.array([1.0, 2.0]), np.array([1.5, -1.5])
w_new = w_old + missed  # y = +1 and η = 1, in a picture without a bias
for ax, weights, when in zip(plots.panels(2, 3.8, 3.2), [w_old, w_new], ["Before", "After"], strict=True):
    ax.set(xlim=(-1.5, 3.5), ylim=(-2, 2.6), aspect="equal", xlabel="x₁", ylabel="x₂", title=f"{when}: y·f = {weights @ missed:g}")
    grid = np.meshgrid(ax.get_xlim(), ax.get_ylim())  # shade each side in the color of its prediction
    ax.contourf(*grid, np.dstack(grid) @ weights, [-99, 0, 99], colors=[plots.NEGATIVE, plots.POSITIVE], alpha=0.15)
    plots.line(weights, 0, ax).plot(*missed, "o", color=plots.POSITIVE)
    ax.text(missed[0], missed[1] + 0.2, "x (y = +1)", ha="center")
    ax.annotate("", weights, (0, 0), arrowprops={"arrowstyle": "-|>", "color": plots.INK, "shrinkA": 0})
    ax.text(*(weights + 0.1), "w" if weights is w_old else "w + x")
ax.plot(*np.transpose([(0, 0), w_old, w_new]), ":", color=plots.GRAY)
ax.text(1.1, -1.85, "old w", color=plots.GRAY)
ax.text(2.15, -0.7, "+ x", color=plots.GRAY);

# %% [markdown] slideshow={"slide_type": "-"}
# Here $\eta = 1$, with no bias. Adding a missed positive example turns $\mathbf{w}$ toward it, and the boundary turns too.

# %% [markdown]
# In the picture, the point ends on the blue side. A missed negative example is subtracted, which turns $\mathbf{w}$ away. Either way the example's $yf$ rises, because $y^2 = 1$:
#
# $$y\,(\tilde{\mathbf{w}} + \eta y\tilde{\mathbf{x}})\cdot\tilde{\mathbf{x}} = yf(\mathbf{x}) + \eta\lVert\tilde{\mathbf{x}}\rVert^2.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The whole algorithm
#
# One update may not be enough to correct the example, and it may spoil others. So we go through the examples again. One pass through the data is an **epoch**.
#
# After a *clean* epoch, one with no update, every example is correct and nothing can change again, so we stop: the perceptron has **converged**. In case that never happens, we also limit the number of epochs.

# %% [markdown] slideshow={"slide_type": "fragment"}
# A **model card** sums up a model in three lines.
#
# | The perceptron | |
# |---|---|
# | Representation | A linear score, $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ |
# | Evaluation | The perceptron loss, $\max(0, -yf)$ |
# | Optimization | Subgradient descent from zero, one example at a time |

# %% [markdown]
# In the code that the course runs, the algorithm is the two loops, the first `if` and the `break`. Read `margin` and `lam` as 0 for now: the first belongs to section 6, the second to lecture 02.

# %%
show_source(solvers.perceptron)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The perceptron, step by step
#
# Try it on **AND**: the four corners $(0,0)$, $(0,1)$, $(1,0)$, $(1,1)$, in that order, with only the last one positive.
#
# **Predict.** Work through the first epoch by hand, with $\eta = 1$. Which corners cause an update?
#
# <details><summary>Answer</summary>
#
# The first and the last. The corner $(0,0)$ scores 0, a mistake, so $b$ becomes $-1$. The next two score $-1$, correctly. Then $(1,1)$ scores $-1$, a mistake, which gives $\mathbf{w} = (1,1)$ and $b = 0$.
#
# </details>

# %%
X_and, y_and = datasets.and_gate()
run = solvers.perceptron(X_and, y_and)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Print the first five updates, and the end of the run
for step in run.history[:5]:
    i = step.row
    print(f"epoch {step.epoch}: mistake on x = {X_and[i]}, y = {y_and[i]:+d}  →  w = {step.w}, b = {step.b:g}")
print(f"...\n{run.updates} updates in {run.epochs} epochs: w = {run.w}, b = {run.b:g}")
print("final y·f:", y_and * (X_and @ run.w + run.b))
assert (run.updates, run.epochs, *run.w, run.b) == (18, 9, 3, 2, -4)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# Four points take 18 updates. The ninth epoch makes none, and every final $yf$ is positive.

# %% [markdown]
# The next lab replays whole runs, and opens at the end of a run on the blobs. Drag **step** back, or press the stop button to rewind and then play. The arrow shows only the direction of the weights. The right panel follows the smallest $yf$ of any example.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# A run ends when every $yf$ is above 0. The next lab lets you raise that target from 0 to a number $m$, but leave $m = 0$ until section 6.
#
# **Predict.** The perceptron starts from zero. Will a larger learning rate $\eta$ make it finish in fewer updates?
#
# <details><summary>Answer</summary>
#
# No. Starting from zero, $\tilde{\mathbf{w}}$ is always $\eta$ times a sum of terms $y_i\tilde{\mathbf{x}}_i$. So $\eta$ scales every score and changes no sign. The same examples cause the same updates, and every line is the same.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.perceptron_steps()

# %% [markdown]
# Try these:
#
# 1. Move $\eta$. The weights and the scores grow or shrink, but the line stays put and the run still takes 4 updates. Return $\eta$ to 1.
# 2. Choose AND and step from 0. The mistakes do not fall steadily: there is one after step 1, and there are three after step 2.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Asking for a margin
#
# The perceptron stops at the first line that works, however narrowly. To ask for more, choose a **score margin** $m \ge 0$, a value that every $yf$ must beat, and make the same update whenever
#
# $$y f(\mathbf{x}) \le m.$$
#
# This is the **margin perceptron**. It descends the loss $\max(0, m - yf)$. So $m = 0$ is the classic perceptron, and $m = 1$ is a different algorithm, which descends the hinge loss.

# %% [markdown]
# Try it in the lab above. Choose the blobs, drag **step** to its end, and raise **margin m** to 1. The line moves away from the orange square that it almost touched.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** On the blobs, raise $m$ from 1 to 5. Will the nearest point end up about five times as far from the line?
#
# <details><summary>Answer</summary>
#
# No, hardly any farther. The distance is $yf/\lVert\mathbf{w}\rVert$, and the gap between the classes limits it. A separating line can beat any $m$ without moving, by scaling up $\mathbf{w}$ and $b$.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Train with m = 0, 1 and 5, and draw the three lines
print("m  updates  smallest y·f    ‖w‖  smallest distance")
distances = []
for ax, m in zip(plots.panels(3, 3.2, 2.8), [0, 1, 5], strict=True):
    model = Perceptron(margin=m).fit(X, y)
    smallest, w_norm = (y * model.decision_function(X)).min(), np.linalg.norm(model.w_)  # fit stores w_ and b_
    distances.append(smallest / w_norm)
    print(f"{m}  {model.n_updates_:7}  {smallest:12.2f}  {w_norm:5.1f}  {distances[-1]:17.2f}")
    plots.boundary(model, X, y, ax, margin=m, title=f"m = {m}, dashed: f = ±{m}" if m else "m = 0", legend=False, limits=plots.Limits((-2, 2), (-2, 2)))
assert np.allclose(distances, [0.08, 0.25, 0.27], atol=0.005)  # guard

# %% [markdown]
# The pictures zoom in on the gap between the classes. Going from $m = 0$ to $m = 1$ moves the nearest point from 0.08 to 0.25 units away, and going on to $m = 5$ gives only 0.27. It mostly makes $\mathbf{w}$ longer.
#
# So $m$ is a score, not a distance. Why did it increase the distance at all? The perceptron updates only on examples with a small $yf$, and this limits how long $\mathbf{w}$ can get. A score above $m$ with weights of limited length means some distance from the line. The end of section 7 turns this into a guarantee.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Why the perceptron stops
#
# Each update can undo earlier ones, so why should the classic perceptron ever finish? The answer depends on two lengths, both measured *after absorbing the bias*.
#
# The **radius** $R$ is the length of the longest example, so $\lVert\tilde{\mathbf{x}}_i\rVert \le R$ for every $i$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# If the data is separable, take any separating weights and scale them to a vector $\mathbf{u}$ of length 1. With weights of length 1, a score is a signed distance. So $y_i\,\mathbf{u}\cdot\tilde{\mathbf{x}}_i$ is the distance of the lifted point $\tilde{\mathbf{x}}_i$ from the boundary $\mathbf{u}\cdot\tilde{\mathbf{x}} = 0$.
#
# The smallest of these is the **margin distance** $\rho > 0$, so $y_i\,\mathbf{u}\cdot\tilde{\mathbf{x}}_i \ge \rho$ for every $i$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The mistake bound and its proof
#
# > **The mistake bound** (Block, 1962; Novikoff, 1962). On separable data, the perceptron started from zero makes at most $(R/\rho)^2$ updates, whatever the order of the examples.

# %% [markdown] slideshow={"slide_type": "fragment"}
# To prove it, we show that the weights advance quickly along $\mathbf{u}$, while their length grows only slowly. A vector cannot advance farther than its own length, so the updates must end.
#
# Let $\tilde{\mathbf{w}}_t$ be the weights after $t$ updates, with $\tilde{\mathbf{w}}_0 = \mathbf{0}$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Step 1: every update makes progress along $\mathbf{u}$.**

# %% [markdown]
# If the example $(\tilde{\mathbf{x}}, y)$ causes update $t$, then $\tilde{\mathbf{w}}_t = \tilde{\mathbf{w}}_{t-1} + \eta y\tilde{\mathbf{x}}$. Take the dot product with $\mathbf{u}$, and use the definition of $\rho$:
#
# $$\begin{aligned}
# \mathbf{u}\cdot\tilde{\mathbf{w}}_t &= \mathbf{u}\cdot\tilde{\mathbf{w}}_{t-1} + \eta\,y\,\mathbf{u}\cdot\tilde{\mathbf{x}} \\
# &\ge \mathbf{u}\cdot\tilde{\mathbf{w}}_{t-1} + \eta\rho.
# \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "-"}
# The product $\mathbf{u}\cdot\tilde{\mathbf{w}}_t$ starts at 0 and gains at least $\eta\rho$ each time, so $\mathbf{u}\cdot\tilde{\mathbf{w}}_t \ge t\eta\rho$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Step 2: no update adds much length.** Expand the squared length, using $y^2 = 1$:
#
# $$\lVert\tilde{\mathbf{w}}_t\rVert^2 = \lVert\tilde{\mathbf{w}}_{t-1}\rVert^2 + 2\eta\,\underbrace{y\,\tilde{\mathbf{w}}_{t-1}\cdot\tilde{\mathbf{x}}}_{\le\,0} {} + \eta^2\underbrace{\lVert\tilde{\mathbf{x}}\rVert^2}_{\le\,R^2}.$$
#
# The middle term holds the example's $yf$ just before the update. It is at most 0 *because the example was a mistake*.
#
# The squared length starts at 0 and gains at most $\eta^2R^2$ each time, so $\lVert\tilde{\mathbf{w}}_t\rVert^2 \le t\eta^2R^2$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Step 3: progress cannot exceed length.** If $\theta$ is the angle between the two vectors, then $\mathbf{u}\cdot\tilde{\mathbf{w}}_t = \lVert\tilde{\mathbf{w}}_t\rVert\cos\theta \le \lVert\tilde{\mathbf{w}}_t\rVert$, since $\mathbf{u}$ has length 1. Chain the three steps:
#
# $$t\eta\rho \;\le\; \mathbf{u}\cdot\tilde{\mathbf{w}}_t \;\le\; \lVert\tilde{\mathbf{w}}_t\rVert \;\le\; \sqrt{t}\,\eta R.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Divide the two ends by $\sqrt t\,\eta\rho$ to get $\sqrt t \le R/\rho$, and square:
#
# $$t \le (R/\rho)^2. \qquad\blacksquare$$
#
# The learning rate has canceled, and neither $N$ nor $d$ appears. Only the *ratio* of radius to margin distance counts.

# %% [markdown]
# Every epoch but the last makes an update, so the perceptron converges if we allow it enough epochs. The algorithm never needs to know $\mathbf{u}$. The bound holds for every separator, so we may quote it for the one with the largest $\rho$.

# %% [markdown]
# ### The bound for AND
#
# The longest example is $(1, 1, 1)$, so $R^2 = 3$. The weights $(2, 2, -3)$ give the four corners $yf = 3, 1, 1, 1$. Their length is $\sqrt{17}$, so $\rho = 1/\sqrt{17}$, and problem 4 shows that no separator does better. The bound is $3 \times 17 = 51$.
#
# Notice that the bias counts toward the length, so $\rho$ is smaller than the distance in the original plane, $1/\sqrt{8}$. Let us compute the bound, and then draw all four terms of step 3's chain at every update of the real run.

# %%
def radius_and_rho(X, y, u):
    return np.linalg.norm(absorb(X), axis=1).max(), (y * (absorb(X) @ u)).min()


u = np.array([2, 2, -3]) / np.sqrt(17)
R, rho = radius_and_rho(X_and, y_and, u)
print(f"bound: {(R / rho) ** 2:.0f} updates   the run: {run.updates}")
assert np.isclose((R / rho) ** 2, 51)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the run between the proof's lower and upper bounds
W = np.array([[*step.w, step.b] for step in run.history])
t, progress, length = np.arange(1, len(W) + 1), W @ u, np.linalg.norm(W, axis=1)
assert np.all(np.diff([t * rho, progress, length, np.sqrt(t) * R], axis=0) >= -1e-12)  # guard
ts = np.linspace(0, 60, 300)
ax = plots.panels(1, 6.6, 3.5)[0]
ax.plot(ts, np.sqrt(ts) * R, "--", color=plots.INK, label="upper bound: √t R")
ax.plot(t, length, "^", color=plots.PURPLE, markersize=5, label="length of the weights")
ax.plot(t, progress, ".", color=plots.GREEN, label="progress along u")
ax.plot(ts, ts * rho, color=plots.INK, linewidth=1, label="lower bound: t ρ")
ax.fill_between(ts, ts * rho, np.sqrt(ts) * R, where=ts <= 51, color=plots.GRAY, alpha=0.12)
ax.annotate("no room after t = 51", (51, 51 * rho), (42, 7), arrowprops={"arrowstyle": "->"})
ax.set(xlabel="updates t", ylabel="length", title="AND, with η = 1")
ax.legend();

# %% [markdown]
# The run must stay in the shaded region, above the straight lower bound of step 1 and below the curved upper bound of step 2.

# %% [markdown] slideshow={"slide_type": "-"}
# For AND the two bounds meet at $(R/\rho)^2 = 51$, so no run can be longer. This one needs only 18 updates.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Moving the data
#
# **Predict.** Slide all four corners of AND by $(5, 5)$. The square keeps its shape. Does the perceptron still need about 18 updates?
#
# <details><summary>Answer</summary>
#
# It needs far more. The radius grows. The separator also needs a large bias, which counts toward its length, so $\rho$ shrinks.
#
# </details>

# %% tags=["hide-input"]
# Print the bound and the real number of updates, for three positions of the square
print("shift      R     rho    bound  updates")
updates = []
for shift in (-0.5, 0, 5):
    separator = np.array([2, 2, -3 - 4 * shift])  # the same line, moved with the points
    R_moved, rho_moved = radius_and_rho(X_and + shift, y_and, separator / np.linalg.norm(separator))
    updates.append(solvers.perceptron(X_and + shift, y_and, max_epochs=1000).updates)
    print(f"{shift:5}  {R_moved:5.2f}  {rho_moved:6.3f}  {(R_moved / rho_moved) ** 2:7.1f}  {updates[-1]:7}")
assert updates == [5, 18, 725]  # guard

# %% [markdown] slideshow={"slide_type": "fragment"}
# The shifted square takes 725 updates, while the square centered on the origin takes 5. If your data lies far from the origin, center it first.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What the margin perceptron guarantees
#
# The same proof tells us how far the margin perceptron's line stays from the examples. An update now happens when $yf \le m$, so the middle term of step 2 is at most $2\eta m$, and
#
# $$\lVert\tilde{\mathbf{w}}_t\rVert^2 \le t\,\eta\,(2m + \eta R^2).$$
#
# Steps 1 and 3 are unchanged, and give $t\eta \le \lVert\tilde{\mathbf{w}}_t\rVert/\rho$. Put that in, and divide by $\lVert\tilde{\mathbf{w}}_t\rVert$:
#
# $$\lVert\tilde{\mathbf{w}}_t\rVert \le \frac{2m + \eta R^2}{\rho}.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# So the weights never get very long. When the run ends, every $yf$ is above $m$. Divide by the length of the weights to turn that score into a distance:
#
# $$\frac{y_i f(\mathbf{x}_i)}{\lVert\tilde{\mathbf{w}}\rVert} > \frac{m}{2m + \eta R^2}\;\rho.$$
#
# This holds for the largest $\rho$ of any separator. So the margin perceptron is sure to reach a share $m/(2m + \eta R^2)$ of the best margin distance, with the bias absorbed. The share is 0 for the classic perceptron, and tends to **one half** as $m/\eta$ grows.

# %% [markdown]
# The run does end: the number of updates $t$ is limited, because $t\eta \le \lVert\tilde{\mathbf{w}}_t\rVert/\rho$ and the length is limited (problem 5). We check the guarantee on AND, where we know the best $\rho$, with $\eta = 1$.

# %%
for m in (0, 1, 5, 100):
    end = solvers.perceptron(X_and, y_and, margin=m, max_epochs=1000)
    w_end = np.append(end.w, end.b)
    _, reached = radius_and_rho(X_and, y_and, w_end / np.linalg.norm(w_end))
    print(f"m = {m:3}: guaranteed share {m / (2 * m + R**2):.3f}, reached {reached / rho:.3f}")
    assert end.converged and m / (2 * m + R**2) < reached / rho <= 1  # guard

# %% [markdown]
# These runs do much better than the guarantee, which has to cover every separable data set in every order.
#
# Remember that $R$ and $\rho$ are measured after absorbing the bias. The line's distance from the examples in the original plane is at least the guaranteed one, because $\lVert\mathbf{w}\rVert \le \lVert\tilde{\mathbf{w}}\rVert$. But it need not be that share of the *plane's* best distance, which can be far larger than $\rho$. Shifting AND by $(5, 5)$ cut $\rho$ to 0.043, and the argument of problem 4 shows that no line does better. Yet the best distance in the plane stayed $1/\sqrt8 \approx 0.354$.
#
# To get the largest distance itself, we must fix an $m > 0$ and ask for the shortest $\mathbf{w}$ that gives every example $yf \ge m$. The next two lectures do that.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. When no line works
#
# **XOR** labels a corner positive when exactly one of its features is 1. The two classes sit on the square's two diagonals, and no line separates them.

# %% [markdown]
# To see why, note that the square's center is the midpoint of both diagonals. Under any linear $f$, its score is the mean of the positive corners' scores, and also of the negative corners'. It cannot be both above and below zero. So the proof of section 7 has no $\mathbf{u}$ to work with.

# %% [markdown] slideshow={"slide_type": "-"}
# **Predict.** A line can get three of the four corners right. After 100 epochs, how many mistakes will the perceptron be making?
#
# <details><summary>Answer</summary>
#
# Four. Any mistake causes another update, and the perceptron keeps no memory of its best line. Here every epoch ends with $\mathbf{w} = \mathbf{0}$ and $b = 0$, so every score is 0.
#
# </details>

# %%
X_xor, y_xor = datasets.xor_gate()
xor = solvers.perceptron(X_xor, y_xor, max_epochs=100)
assert (xor.updates, *xor.w, xor.b) == (400, 0, 0, 0)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the four updates of the first epoch
print(f"{xor.updates} updates in {xor.epochs} epochs, converged: {xor.converged}")

window = plots.Limits((-1.4, 1.6), (-1.4, 1.6))
for ax, step in zip(plots.panels(4, 2.4, 2.7), xor.history[:4], strict=True):
    title = f"Update {step.row + 1}\nw = ({step.w[0]:g}, {step.w[1]:g}), b = {step.b:g}"
    plots.boundary(lambda X, step=step: X @ step.w + step.b, X_xor, y_xor, ax, margin=None, limits=window, title=title, legend=False)
    ax.plot(*X_xor[step.row], "o", color=plots.RED, markersize=14, fillstyle="none")

# %% [markdown] slideshow={"slide_type": "-"}
# The ring marks the corner that caused each update. The four updates cancel exactly, so every epoch repeats the first: the perceptron **cycles**.

# %% [markdown]
# In the panels where $\mathbf{w} = \mathbf{0}$, every point scores $b$ and there is no line.
#
# To watch the cycle in the lab of section 5, return $m$ to 0 and play XOR, and then the overlapping blobs. There the line keeps jumping, and you get whichever line it holds when the epochs run out. If a run has not converged, that alone does not show that the data is inseparable. It may be that $\rho$ is small, and the run needs more epochs.
#
# [Lecture 03](03_linear_svm.ipynb) finds a sensible line for overlapping classes, and [lecture 05](05_feature_transforms.ipynb) solves XOR with new features.

# %% [markdown]
# ## 9. The perceptron in scikit-learn
#
# The library scikit-learn has its own `Perceptron`, with $\mathbf{w}$ in `coef_`, $b$ in `intercept_` and $\eta$ as `eta0`. By default it shuffles the examples each epoch and has its own rule for stopping. With both turned off, it should reproduce our run exactly.

# %%
from sklearn import linear_model

theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=9).fit(X_and, y_and)
assert np.array_equal(theirs.coef_[0], run.w) and theirs.intercept_[0] == run.b  # guard
print(f"w = {theirs.coef_[0]}, b = {theirs.intercept_[0]:g}")

# %% [markdown]
# It does. Its default rule, though, stops once the loss has failed to improve for five epochs in a row. We have seen that the perceptron's progress is not steady, so this can be too soon. Here is AND shifted by $(1, 1)$, which is separable.

# %% tags=["hide-input"]
# Fit scikit-learn's Perceptron() and ours to the shifted AND, and draw both
models = {"scikit-learn's defaults": linear_model.Perceptron(), "Ours, run until an epoch is clean": Perceptron()}
window = plots.Limits((0, 3), (0, 3))
for ax, (name, model) in zip(plots.panels(2, 3.9, 3.2), models.items(), strict=True):
    accuracy = model.fit(X_and + 1, y_and).score(X_and + 1, y_and)  # the share correct, not f
    plots.boundary(model, X_and + 1, y_and, ax, margin=None, limits=window, title=f"{name}\n{accuracy:.0%} correct")
    assert (accuracy == 1) == isinstance(model, Perceptron)  # guard

# %% [markdown]
# The left model stopped without a warning, with one orange corner on the wrong side and the blue one exactly on the line. So its training mistakes do not prove that the data is inseparable. Set `tol=None` to run all `max_iter` epochs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# A linear classifier predicts the sign of the score $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$. The weights are perpendicular to the boundary, and $f/\lVert\mathbf{w}\rVert$ is the signed distance from it.
#
# For a fixed line and i.i.d. data, the mean loss tends to the expected loss.
#
# The 0/1 loss has no slope to follow, so we descend the perceptron or hinge loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# The perceptron adds $\eta y\mathbf{x}$ to $\mathbf{w}$ and $\eta y$ to $b$ whenever $yf \le 0$. On separable data it stops within $(R/\rho)^2$ updates, at a line that may barely work. On other data it never stops by itself.
#
# The margin perceptron updates whenever $yf \le m$. On separable data, that guarantees a share of the best margin distance, up to a half.

# %% [markdown]
# ## Problems
#
# **1. Scores, distances and losses.** Let $\mathbf{w} = (4, -3)$ and $b = 1$. Find the score, the signed distance and the three losses for $\mathbf{x} = (1, 1.5)$ with $y = +1$, and for $\mathbf{x} = (2, 1)$ with $y = -1$. What changes if $\mathbf{w}$ and $b$ are doubled?
#
# <details><summary>Hint</summary>
#
# Start with $f = \mathbf{w}\cdot\mathbf{x} + b$. The signed distance (section 1) does not use the label, while each loss (section 2) depends only on $yf$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "The two scores, in order": (1 / 2, 6),
    "The two signed distances": (1 / 10, 6 / 5),
    "First example's losses: 0/1, perceptron, hinge": (0, 0, 1 / 2),
    "Second example's losses, likewise": (1, 6, 7),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Here $\lVert\mathbf{w}\rVert = 5$.
#
# | Example | Score | Signed distance | $yf$ | 0/1 | Perceptron | Hinge |
# |---|---|---|---|---|---|---|
# | First | 0.5 | 0.1 | 0.5 | 0 | 0 | 0.5 |
# | Second | 6 | 1.2 | −6 | 1 | 6 | 7 |
#
# Doubling makes the scores 1 and 12. The distances and the 0/1 losses stay the same. The perceptron losses become 0 and 12, and the hinge losses 0 and 13.
#
# </details>

# %% [markdown]
# **2. A stubborn mistake.** Let $\mathbf{w} = (2, 3)$, $b = 4$ and $\eta = 1$. Show the perceptron the example $\mathbf{x} = (1, 2)$, $y = -1$ again and again. How many updates does it make, and where does it end?
#
# <details><summary>Hint</summary>
#
# Find $yf$ at the start, and how much one update raises it (section 5). Remember that $b$ moves too, and check exactly which values of $yf$ count as a mistake.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({"The number of updates": 3, "$(w_1, w_2, b)$ at the end": (-1, -3, 1)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The score is $2 + 6 + 4 = 12$, so $yf = -12$. Each update raises $yf$ by $\eta\lVert\tilde{\mathbf{x}}\rVert^2 = 1 + 4 + 1 = 6$, to $-6$, then $0$, then $6$. Zero is still a mistake, so there are three updates. They end at $\mathbf{w} = (2, 3) - 3\,(1, 2) = (-1, -3)$ and $b = 4 - 3 = 1$.
#
# </details>

# %% [markdown]
# **3. Find the bug.** One program updates when `y * f < 0`. A second tests `y * f <= 0`, but never updates `b`. A third is correct, but is given the labels 0 and 1. All start from zero. What does each do on AND?
#
# <details><summary>Hint</summary>
#
# Trace each program by hand from $\mathbf{w} = \mathbf{0}$ and $b = 0$. In the second, watch the corner $(0, 0)$; in the third, put $y = 0$ into both the test and the update.
#
# </details>
#
# <details><summary>Solution</summary>
#
# The first sees $yf = 0$ everywhere, makes no update, and reports convergence with $\mathbf{w} = \mathbf{0}$.
#
# The second keeps $b = 0$, so the corner $(0, 0)$ always scores 0. That is a mistake in every epoch, and the program never converges.
#
# In the third, an example with $y = 0$ has $yf = 0$, so it always causes an update, and that update adds nothing. Only $(1, 1)$ moves the weights, once, to $\mathbf{w} = (1, 1)$ and $b = 1$. Every corner is then called positive, and the program never converges.
#
# </details>

# %% [markdown]
# **4. The best bound for AND.** Show that no separator of AND has $\rho > 1/\sqrt{17}$ after absorbing the bias.
#
# <details><summary>Hint</summary>
#
# Scale the separator so that its smallest $yf$ is 1, which makes $\rho = 1/\lVert\tilde{\mathbf{w}}\rVert$. Then write $yf \ge 1$ for each corner, and add pairs of these inequalities so that $b$ cancels.
#
# </details>
#
# <details><summary>Solution</summary>
#
# After scaling, the corners $(1,1)$, $(1,0)$ and $(0,1)$ require
#
# $$w_1 + w_2 + b \ge 1, \qquad -w_1 - b \ge 1, \qquad -w_2 - b \ge 1.$$
#
# Adding the first two gives $w_2 \ge 2$. Adding the first and the third gives $w_1 \ge 2$. The second then gives $b \le -1 - w_1 \le -3$. So $\lVert\tilde{\mathbf{w}}\rVert^2 \ge 4 + 4 + 9 = 17$, and $\rho \le 1/\sqrt{17}$.
#
# </details>

# %% [markdown]
# **5. A bound for the margin perceptron.** Use section 7 to bound the number of updates of the margin perceptron. What is the bound for AND with $m = \eta = 1$? Does the learning rate matter now? Which $m$ guarantees a third of the best margin distance, and by what factor does it raise the classic perceptron's bound?
#
# <details><summary>Hint</summary>
#
# Go through the three steps of the proof, and find the one that uses the condition for an update. Redo it with $yf \le m$, and chain the steps as before. The end of section 7 gives the guaranteed share of the best margin distance.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({
    r"The bound for AND with $m = \eta = 1$": 85,
    r"The $m$ for a third, on AND with $\eta = 1$": 3,
    "The factor by which that $m$ raises the bound": 3,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Steps 1 and 3 never used the condition for an update, so they stand. In step 2 the middle term is now at most $2\eta m$, so $\lVert\tilde{\mathbf{w}}_t\rVert^2 \le t(\eta^2R^2 + 2\eta m)$. Together, $t^2\eta^2\rho^2 \le t(\eta^2R^2 + 2\eta m)$, and so
#
# $$t \le \frac{R^2 + 2m/\eta}{\rho^2}.$$
#
# For AND this is $(3 + 2) \times 17 = 85$.
#
# The learning rate matters, but only through $m/\eta$. Every score is $\eta$ times a sum that does not involve $\eta$, and the test compares that sum with $m/\eta$. In the lab, $m = 2$ with $\eta = 2$ ends on the same line as $m = 1$ with $\eta = 1$.
#
# The share $m/(2m + \eta R^2)$ is a third when $m = \eta R^2$, which is 3 for AND with $\eta = 1$. The bound is then $3R^2/\rho^2$, three times that of the classic perceptron.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("01")

# %% [markdown]
# ## Next
#
# In [assignment 1](assignments/a1_perceptron.ipynb) you write the scores, the mean hinge loss, one update and the training loop. Then you build two variants for data on which the perceptron never settles: the pocket perceptron and the averaged perceptron.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Many lines separate the blobs, and the perceptron takes the first it meets. [Lecture 02](02_margin_and_regularization.ipynb) asks which one we should want.
