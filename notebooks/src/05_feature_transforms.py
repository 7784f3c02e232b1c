# %% [markdown] slideshow={"slide_type": "slide"}
# # 05 · Feature transforms
#
# A linear SVM draws only straight boundaries. What can we do when no straight boundary is any good?

# %% [markdown]
# **You will learn to** prove that no line solves XOR, move the points so that a line or plane does
# separate them, read that plane as a curve among the original points, and invent such a move
# yourself. You will also see what it does to distances and inner products, and what it costs.
#
# **Before you start,** know the score $f$, the margin, slack and $C$ from
# [lecture 03](03_linear_svm.ipynb). All the data here is synthetic.
#
# **Time:** about 90 minutes. The problems take another 50 minutes.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from math import comb

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import PolynomialFeatures

from course_lib import LinearSVM, answer_box, datasets, features, labs, plots, show_source

plots.use_style()
np.set_printoptions(suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. No line solves XOR
#
# XOR, the "exclusive or", labels the four corners of the unit square. A corner is positive when
# exactly one of its two features is 1.

# %% [markdown]
# In [lecture 01](01_perceptron.ipynb) the perceptron cycled on these points forever. We now have a better learner.

# %% [markdown] slideshow={"slide_type": "-"}
# **Predict.** Every linear score $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ gets some corner wrong. What does the linear SVM settle for, when slack is
# very costly ($C = 1000$)?
#
# <details><summary>Answer</summary>
#
# No line at all. It returns $\mathbf{w} = \mathbf{0}$, which gives every point the same score.
#
# </details>

# %%
X, y = datasets.xor_gate()
w = LinearSVM(C=1000).fit(X, y).w_
assert np.allclose(w, 0)  # guard
print("w =", w.round(6) + 0)  # adding 0 turns −0 into 0

# %% [markdown]
# The end of this section explains that result. First, here is lecture 01's argument in a picture. To solve XOR, a line
# needs both orange squares on one side, and both blue circles on the other.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw XOR and its two diagonals
ax = plots.points(X, y, plots.panels(1, 4.3, 3)[0], title="The two diagonals cross")
for sign, style in ((-1, "--"), (1, ":")):
    ax.plot(*X[y == sign].T, style, color=plots.COLOR[sign])

# %% [markdown] slideshow={"slide_type": "fragment"}
# If both ends of a diagonal lie on one side of a line, so does the whole diagonal. The crossing cannot be on both sides.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The same proof in algebra
#
# Suppose that $f(\mathbf{x}) = w_1x_1 + w_2x_2 + b$ gets all four corners right:
#
# | Corner | Label | What it demands |
# |---|---|---|
# | $(0, 0)$ | $-1$ | $b < 0$ |
# | $(0, 1)$ | $+1$ | $w_2 + b > 0$ |
# | $(1, 0)$ | $+1$ | $w_1 + b > 0$ |
# | $(1, 1)$ | $-1$ | $w_1 + w_2 + b < 0$ |

# %% [markdown] slideshow={"slide_type": "fragment"}
# Add the middle two, and then add the outer two:
#
# $$w_1 + w_2 + 2b > 0 \qquad\text{and}\qquad w_1 + w_2 + 2b < 0.$$
#
# No number is both positive and negative, so no such $f$ exists.

# %% [markdown]
# The proof rests on one fact: the scores of the two positive corners have the same sum as those of the two negative corners. We can test that on many random lines.

# %%
random = np.random.RandomState(0)
f = X @ random.normal(size=(2, 10_000)) + random.normal(size=10_000)  # a column for each line
assert np.allclose(f[y > 0].sum(axis=0), f[y < 0].sum(axis=0))  # guard
print("most corners that one line gets right:", (y[:, None] * f > 0).sum(axis=0).max())

# %% [markdown]
# That fact also explains the SVM's answer. It says that $\sum_i y_i f(\mathbf{x}_i) = 0$. Each slack is at
# least $1 - y_i f(\mathbf{x}_i)$, so the four slacks add up to at least 4. The score $f = 0$ has a total slack of exactly 4, and
# the shortest $\mathbf{w}$ of all.

# %% [markdown] slideshow={"slide_type": "slide"}
# A better optimizer cannot help with XOR: the fault lies in the representation.
#
# We could look for a new kind of model. Or we could keep the SVM, with its margin and its convex problem, and **move the points**.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Fold the paper
#
# Draw XOR on a sheet of paper. You may make one straight cut with scissors, but you may fold the
# sheet first.
#
# **Predict.** Where do you fold, so that one cut parts the squares from the circles?
#
# <details><summary>Answer</summary>
#
# Along either diagonal. Fold along the one through the circles, and the two squares land on top of
# each other. Then cut between them and the crease.
#
# </details>

# %% [markdown]
# Write the crease as $\mathbf{n}\cdot\mathbf{x} = c$, where $\mathbf{n}$ has length 1 and points to
# the half that we turn over. Then $h = \mathbf{n}\cdot\mathbf{x} - c$ is a point's signed distance
# from the crease. A point with $h \le 0$ stays. A point with $h > 0$ travels $h$ to the crease and
# $h$ beyond it:
#
# $$\operatorname{fold}(\mathbf{x}) = \mathbf{x} - 2\max(0, h)\,\mathbf{n}.$$

# %%
def fold(X, n, c=0):
    h = X @ n - c
    return X - 2 * np.outer(np.maximum(0, h), n)


def fold_xor(X):  # along x₁ + x₂ = 1
    return fold(X, np.array([1, 1]) / np.sqrt(2), 1 / np.sqrt(2))


cut = LinearSVM(C=np.inf).fit(fold_xor(X), y)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the fold, the cut and the unfolded sheet
square = plots.limits_around(X, pad=0.3, aspect=1)
flat, folded, opened = plots.panels(3, 3.1, 2.9)
plots.points(X, y, flat, title="Fold the top corner down", limits=square)
flat.annotate("", (0.08, 0.08), (0.92, 0.92), arrowprops={"arrowstyle": "->"})
plots.points(fold_xor(X), y, folded, title="Cut once", limits=square)
plots.line(cut.w_, cut.b_, folded, label="f = 0")
plots.boundary(
    lambda X: cut.decision_function(fold_xor(X)), X, y, opened, title="Unfold", limits=square, margin=None
)
for ax in (flat, folded, opened):
    plots.line([1, 1], -1, ax, color=plots.GRAY, dashed=True, label="crease")
plots.legend(ax);

# %% [markdown]
# In the middle panel both squares lie at $(0, 0)$, and an ordinary linear SVM makes the cut. The
# scissors go through two layers, so the unfolded sheet has two cuts.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The boundary is straight on the folded paper, and yet it solves XOR.

# %% [markdown]
# ### More folds give richer boundaries
#
# The **fold-and-cut theorem**, due to Erik Demaine, Martin
# Demaine and Anna Lubiw, says that any figure with straight edges can be cut out of a sheet with
# one straight cut, if the sheet is first folded flat in the right way. The idea is to fold until
# all the edges lie on one line. For a square, three folds are enough.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Fold a grid of points three times, and draw each stage
sheet = np.mgrid[-1.9:2:0.2, -1.9:2:0.2].reshape(2, -1).T  # a grid of points, one in each row
inside = np.where(np.abs(sheet).max(axis=1) < 1, 1, -1)
stages = [sheet]
for n in ([-1, 0], [0, -1], np.array([-1, 1]) / np.sqrt(2)):
    stages.append(fold(stages[-1], n))
assert np.array_equal(stages[-1][:, 0] < 1, inside > 0)  # guard
titles = ["A square to cut out", "Fold left onto right", "Fold bottom onto top", "Fold the diagonal; cut"]
for stage, title, ax in zip(stages, titles, plots.panels(4, 2.6, 2.6), strict=True):
    plots.points(stage, inside, ax, title=title, limits=plots.Limits((-2.1, 2.1), (-2.1, 2.1)), legend=False)
plots.line([1, 0], -1, ax);

# %% [markdown] slideshow={"slide_type": "-"}
# After the third fold, the single cut $x_1 = 1$ parts every inside point (blue) from every outside
# point (orange).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What a fold does
#
# A fold **changes distances**. The two negative corners of XOR were $\sqrt2$
# apart, as far as any pair, and the fold made them coincide. Turning, shifting or evenly
# stretching the sheet would have been useless, because a straight cut would still be straight when
# we undid the move. The sheet has to crease or bend.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Feature maps
#
# We need not keep to what paper can do. A **feature transform**, or **feature map**, is any
# function $\phi$ that turns an example $\mathbf{x}$ with $d$ features into a vector
# $\mathbf{z} = \phi(\mathbf{x})$ with $D$ features. The examples live in the **input space**, and
# the vectors $\mathbf{z}$ in the **feature space**. We train a linear SVM there.

# %% slideshow={"slide_type": "-", "code": true}
def fit(phi, X, y, C):
    """The SVM in the feature space, and its score as a function of the input."""
    svm = LinearSVM(C).fit(phi(X), y)
    return svm, lambda X: svm.decision_function(phi(X))

# %% [markdown] slideshow={"slide_type": "-"}
# Every new point must pass through the same $\phi$ before it is scored.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | | The linear SVM on transformed features |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\phi(\mathbf{x}) + b$, with $\phi$ chosen before training |
# | Evaluation | $\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ |
# | Optimization | Any solver from lecture 03, run on the rows $\phi(\mathbf{x}_i)$ |
#
# Only the first row is new. The score may bend as a function of $\mathbf{x}$, but it is still
# linear in $\mathbf{w}$ and $b$, which are all that we optimize. So the problem is still convex.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One feature solves XOR
#
# For our first map, look again at the fold. All that mattered was how far a point is from the
# crease, on whichever side. The signed distance is proportional to $x_1 + x_2 - 1$, and squaring
# forgets the sign. So try one feature:
#
# $$\phi(\mathbf{x}) = (x_1 + x_2 - 1)^2.$$
#
# The positive corners go to $z = 0$ and the negative ones to $z = 1$. The widest margin gives them
# the scores $+1$ and $-1$, so $f = 1 - 2z$.

# %% [markdown]
# The library calls this map `features.diagonal_fold`.

# %%
svm, f_fold = fit(features.diagonal_fold, X, y, C=np.inf)
assert np.allclose([*svm.w_, svm.b_], [-2, 1])  # guard
print(f"z = {features.diagonal_fold(X).ravel()}, w = {svm.w_[0]:g}, b = {svm.b_:g}")

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the threshold on z, and the two lines that it makes
left, right = plots.panels(2, 3.8, 3)
total = np.linspace(-0.2, 2.2)
left.plot(total, (total - 1) ** 2, color=plots.GRAY)
left.axhline(0.5, color=plots.INK)
left.text(1, 0.54, "z = ½, where f = 0", ha="center", fontsize=9)
for sign in (-1, 1):
    rows = X[y == sign]
    left.plot(rows.sum(axis=1), features.diagonal_fold(rows), plots.MARKER[sign], color=plots.COLOR[sign])
left.set(xlabel="x₁ + x₂", ylabel="z = (x₁ + x₂ − 1)²", title="One threshold on z")
plots.boundary(f_fold, X, y, right, title="Two lines in the input space", limits=square, margin=None);

# %% [markdown] slideshow={"slide_type": "-"}
# The threshold $z = \tfrac12$ meets the parabola twice, at $x_1 + x_2 = 1 \pm 1/\sqrt2$. Those are
# the two lines on the right.

# %% [markdown]
# They lie a little farther out than the scissors' cuts, because they are
# halfway between the classes in $z$, not in distance. Notice that $D = 1$: a useful map need not add dimensions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. A plane in three dimensions, a curve in two
#
# Here is a second failure: one class surrounds the other.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Fit a linear SVM to the rings, and draw it
X_rings, y_rings = datasets.rings()
straight = LinearSVM(C=10).fit(X_rings, y_rings)
title = f"A linear SVM gets {1 - straight.score(X_rings, y_rings):.0%} wrong"
plots.boundary(straight, X_rings, y_rings, plots.panels(1, 5.0, 3.2)[0], title=title, margin=None, support=False);

# %% [markdown] slideshow={"slide_type": "slide"}
# What tells the rings apart is the distance from the center. So keep both features, and add the
# squared distance as a height:
#
# $$\phi(\mathbf{x}) = (x_1,\; x_2,\; x_1^2 + x_2^2).$$
#
# This **lifts** the flat sheet into a bowl, called a paraboloid. With three features, the boundary
# $\mathbf{w}\cdot\mathbf{z} + b = 0$ is a plane.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Where on the bowl $z_3 = x_1^2 + x_2^2$ does each ring land? What curve does a plane between them make,
# seen from above?
#
# <details><summary>Answer</summary>
#
# The inner ring stays near the bottom, and the outer ring lands high on the side. A nearly level
# plane fits between them. Seen from above, it cuts the bowl in a circle.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.lift()

# %% [markdown]
# On the left, the green plane cuts the bowl along the solid curve. Points on the plane's far side
# are fainter. On the right, the same curve lies in the input space. The **lift** slider
# moves each point part of the way from $(x_1, x_2, 0)$ to $\phi(\mathbf{x})$, and refits the SVM.
#
# 1. Set lift to 0, where 30% of the points are wrong, and raise it slowly. By 0.03 none is wrong,
#    but the margin's width is only 0.09, on data of radius about 2. It grows to 1.23 at full lift.
# 2. At full lift, lower **tilt** to 16°. You see the plane edge on, with one class on each side.
# 3. Raise tilt to 90°. From above, the height vanishes and the original rings return.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Even a leaning plane cuts a circle
#
# Is the curve exactly a circle, even when the plane leans? The boundary is the set of inputs with
#
# $$w_1x_1 + w_2x_2 + w_3(x_1^2 + x_2^2) + b = 0.$$

# %% [markdown]
# If $w_3 = 0$ this is a line, so straight boundaries are still available. Otherwise divide by $w_3$, and write
# $c_1 = -w_1/(2w_3)$ and $c_2 = -w_2/(2w_3)$:
#
# $$x_1^2 - 2c_1x_1 + x_2^2 - 2c_2x_2 = -\frac{b}{w_3}.$$
#
# Adding $c_1^2 + c_2^2$ to both sides turns the left side into two squares.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Unless $w_3 = 0$, completing the squares gives a circle with center $(c_1, c_2)$:
#
# $$(x_1 - c_1)^2 + (x_2 - c_2)^2 = c_1^2 + c_2^2 - \frac{b}{w_3}.$$
#
# Leaning the plane moves the center, and raising it widens the circle.

# %% [markdown]
# The right side is the squared radius. (If that is negative, the plane misses the bowl.) To find the SVM's circle, we fit it to the rings, `X_rings` and `y_rings`, with this map, `features.paraboloid`.

# %%
svm, f = fit(features.paraboloid, X_rings, y_rings, C=10)
center = -svm.w_[:2] / (2 * svm.w_[2])
radius = np.sqrt(center @ center - svm.b_ / svm.w_[2])
print(f"center {center.round(2)}, radius {radius:.2f}")
assert np.allclose(f(center + radius * np.array([[np.cos(t), np.sin(t)] for t in range(7)])), 0)  # guard

# %% tags=["hide-input"]
# Print the size of each ring
inner, outer = (np.linalg.norm(X_rings[y_rings == sign], axis=1).mean() for sign in (-1, 1))
print(f"mean distance from the origin: inner ring {inner:.1f}, outer ring {outer:.1f}")

# %% [markdown]
# The SVM has found a circle about halfway between the rings, with its center near the origin.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. The quadratic map
#
# We made both of those maps by looking at the answer. Here is a recipe that needs no picture. Multiply
# each feature by itself and by the other, and let the SVM weigh the products:
#
# $$\phi(\mathbf{x}) = (x_1^2,\; x_2^2,\; \sqrt2\,x_1x_2).$$
#
# We call this the **quadratic map**.

# %% [markdown]
# Section 7 explains the $\sqrt2$. First, see what the map does to XOR. We draw the third feature as the height.

# %%
show_source(features.quadratic)

# %%
Z = features.quadratic(X)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print each corner and its features
for x, z, label in zip(X, Z, y, strict=True):
    print(f"({x[0]:g}, {x[1]:g}) → ({z[0]:g}, {z[1]:g}, {z[2]:.3g})".ljust(24), f"y = {label:+}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Three of XOR's corners stay at height 0, and $(1, 1)$ rises to height $\sqrt2$. The diagonals no longer cross.

# %% [markdown]
# With a little trial and error you might find the plane $\mathbf{w} = (2, 2, -3)$, $b = -1$.

# %%
guess = np.array([2, 2, -3])
print("y f =", (y * (Z @ guess - 1)).round(2), "  ‖w‖² =", guess @ guess)

# %% [markdown]
# **Predict.** Every corner has $yf \ge 1$. Is this the hard-margin SVM?
#
# <details><summary>Answer</summary>
#
# No. It meets the constraints, but the SVM is the *shortest* $\mathbf{w}$ that meets them. The last
# corner has $yf = 1.24$, more than it needs, so $w_3$ can move toward 0.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The hard-margin SVM, by hand
#
# We want the shortest $\mathbf{w}$ that meets the four constraints $y_i f(\mathbf{x}_i) \ge 1$:
#
# $$\begin{gathered} b \le -1, \qquad w_2 + b \ge 1, \qquad w_1 + b \ge 1, \\ w_1 + w_2 + \sqrt2\,w_3 + b \le -1. \end{gathered}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The second and third say that $w_1$ and $w_2$ are at least $1 - b$, which by the first is at least 2.
# Put that into the last:
#
# $$\begin{aligned} \sqrt2\,w_3 &\le -1 - b - w_1 - w_2 \\ &\le -1 - b - 2(1 - b) = b - 3 \le -4. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# So every solution has $w_1 \ge 2$, $w_2 \ge 2$ and $w_3 \le -2\sqrt2$. Taking all three at their
# limits, with $b = -1$, meets every constraint. The optimum is therefore
#
# $$\mathbf{w} = (2,\; 2,\; -2\sqrt2), \qquad b = -1.$$

# %% [markdown]
# It has $\lVert\mathbf{w}\rVert^2 = 16$, against 17 for the guess.

# %% [markdown] slideshow={"slide_type": "-"}
# The margin's width is $2/\lVert\mathbf{w}\rVert = 0.5$, measured in the feature space. In
# terms of the input,
#
# $$f(\mathbf{x}) = 2x_1^2 + 2x_2^2 - 4x_1x_2 - 1 = 2(x_1 - x_2)^2 - 1.$$

# %%
svm, f_quadratic = fit(features.quadratic, X, y, C=np.inf)
assert np.allclose([*svm.w_, svm.b_], [2, 2, -2 * np.sqrt(2), -1])  # guard
print(f"w = {svm.w_.round(3)}, b = {svm.b_:g}, ‖w‖² = {svm.w_ @ svm.w_:g}")

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Separable data and the choice of $C$
#
# **Predict.** The lifted corners are separable, and at $C = 10$ the SVM gets all four right. Will it still
# do so at $C = 1$?
#
# <details><summary>Answer</summary>
#
# No: it gets $(0, 0)$ wrong. A map makes separation possible, but at a small $C$ some slack costs
# less than the long $\mathbf{w}$ that separation needs.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.lift("XOR")

# %% [markdown]
# On the left, each corner is labeled with its place in the input space. The orange diagonal now passes above the green plane, and the blue one below it.
# The gray net is the unit square, bent by $\phi$. The plane cuts the net twice, and those cuts are the two lines on the right.
#
# 1. Set **tilt** to 23°. You see the plane edge on, with the squares on one side and the circles on the other.
#    Then move **turn** to look from other sides.
# 2. Lower $C$. Nothing moves until $C$ drops below 6. At $C = 1$ the plane is level, and $(0, 0)$ is on
#    the wrong side.
# 3. Set $C$ back to 10, and choose "XOR clouds", which surround the origin.
#    Since $\phi(-\mathbf{x}) = \phi(\mathbf{x})$,
#    opposite clouds land together. Slide lift from 0 to 1 to watch the sheet fold onto itself.

# %% [markdown] slideshow={"slide_type": "slide"}
# Why does the hard margin need $C \ge 6$? The corner $(0, 0)$ is the one that forces $b \le -1$, and so makes every weight large.
# Give it a slack $\xi$, so that $b = -1 + \xi$, and keep the other three on the margin. Then $w_1 = w_2 = 1 - b = 2 - \xi$ and $\sqrt2\,w_3 = b - 3 = -(4 - \xi)$.
# The objective $\tfrac12(w_1^2 + w_2^2 + w_3^2) + C\xi$ becomes
#
# $$(2 - \xi)^2 + \tfrac14(4 - \xi)^2 + C\xi = 8 + (C - 6)\,\xi + \tfrac54\xi^2.$$
#
# If $C < 6$, a little slack lowers the objective, so the hard margin is no longer best.

# %% [markdown]
# To find how much slack is best, set the derivative $C - 6 + \tfrac52\xi$ to zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# Below $C = 6$, the best slack is $\xi = \tfrac25(6 - C)$. The corner $(0, 0)$ is misclassified when
# $\xi \ge 1$, which means $C \le 3.5$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the corner's slack against C, from the formula and from the solver
Cs = np.linspace(1, 9, 17)
xi = [1 + LinearSVM(C).fit(Z, y).b_ for C in Cs]  # since b = −1 + ξ
formula = np.maximum(0, 2 / 5 * (6 - Cs))
assert np.allclose(xi, formula, atol=1e-5)  # guard
[ax] = plots.panels(1, 5.6, 2.8)
ax.plot(Cs, formula, color=plots.GREEN, label="formula")
ax.plot(Cs, xi, "x", color=plots.INK, label="solver")
for C, text in ((2.2, "misclassified"), (4.75, "right, but inside\nthe margin"), (7.6, "hard-margin\nsolution")):
    ax.text(C, 2.35, text, ha="center", va="center")
ax.vlines([3.5, 6], -0.1, 2.7, plots.GRAY, ":")
ax.set(xlabel="C", ylabel="slack ξ of the corner (0, 0)", ylim=(-0.1, 2.7))
ax.legend(loc="center right");

# %% [markdown]
# We gave slack to only one corner. The solver may give it to any, and it agrees with our formula for $C \ge 1$.
# (Below that, other corners take slack too.)

# %% [markdown]
# ### A feature map is an assumption
#
# We now have two perfect classifiers for XOR. Are they the same one?

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw both classifiers, with their scores at the center
maps = {"(x₁ + x₂ − 1)²": f_fold, "(x₁², x₂², √2 x₁x₂)": f_quadratic}
for (title, f), ax in zip(maps.items(), plots.panels(2, 3.8, 3), strict=True):
    plots.boundary(f, X, y, ax, title=title, limits=square, margin=None)
    text = f"f(½, ½) = {f([[0.5, 0.5]])[0]:+g}".replace("-", "−")
    ax.text(0.5, 0.5, text, ha="center", va="center", fontsize=9)

# %% [markdown] slideshow={"slide_type": "fragment"}
# Both classifiers get the four corners right, but they give the center opposite classes. Nothing in the data can settle which is right.

# %% [markdown]
# A feature map is an assumption about which points are alike, and only new data can show
# whether it is a good one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Invent a transform
#
# To invent a map, sketch the boundary that you want and write its equation as a sum of terms with
# unknown coefficients. The terms are your features, and the SVM finds the coefficients.
#
# An upright parabola, for example, is
#
# $$w_1x_1 + w_2x_2 + w_3x_1^2 + b = 0,$$
#
# so it needs the features $(x_1, x_2, x_1^2)$.

# %% [markdown]
# The next lab takes any function from an $N \times 2$ array to an $N \times D$ array, and measures the test error on
# 1,000 fresh points. We start with a map that changes nothing.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** On two interlocking moons, a straight boundary cuts off the tip of each. Which single extra feature will help more, $x_1^2$ or $x_1^3$?
#
# <details><summary>Answer</summary>
#
# $x_1^3$. The boundary must rise over the tip of one moon and dip under the tip of the other. That
# takes two bends, and a parabola has one.
#
# </details>

# %% slideshow={"slide_type": "slide", "code": true}
def phi(X):
    x1, x2 = X.T
    return np.column_stack([x1, x2])  # add features, then Ctrl+Enter

labs.own_transform(phi)

# %% [markdown]
# Edit `phi` and run the cell again. Each run opens on the moons, so choose any other data set afterward.
#
# 1. Add `x1**2`, and the test error stays at 13.9%. Add `x1**3` instead, and it falls to 3.5%.
# 2. Keep the cubic and choose "rings". The test error is 34.6%: a map suits a problem, not all
#    problems. Then cut the list down to a single feature that suits "rings". Do the same for
#    "XOR clouds".
# 3. For a challenge, choose "spirals". At distance $r$ from the origin, the blue arm lies at the
#    angle $1.5\pi r$ radians, and the orange arm lies opposite.
#
# <details><summary>Maps that work</summary>
#
# For the rings, `np.hypot(x1, x2)` alone gives a test error of 0.9%. For the clouds, `x1 * x2` alone
# gives 2.2%. For the spirals, set `t = 1.5 * np.pi * np.hypot(x1, x2)` and use
# `x1 * np.cos(t) + x2 * np.sin(t)`, which gives 0.1%. It is the dot product of $\mathbf{x}$ with the
# direction of the blue arm, so it is near $r$ on that arm and near $-r$ on the other.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Distances and inner products, before and after
#
# The SVM never sees the input space. Its margin is a distance between lifted points, so to choose a
# map is to choose how far apart any two examples are.
#
# We compare pairs of XOR's corners, $\mathbf{a}$ and $\mathbf{b}$, before and after the quadratic map.
# (Bold $\mathbf{b}$ is a point. Plain $b$ is still the bias.)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the squared distances between the corners, before and after the map
def compare(before, after, titles):
    corners = [f"({x1:g}, {x2:g})" for x1, x2 in X]
    for table, title, ax in zip((before, after), titles, plots.panels(2, 3.6, 2.9), strict=True):
        plots.matrix(table, ax, title=title, reach=7)
        ax.set(xticklabels=corners, yticklabels=corners, xlabel="corner b", ylabel="corner a")


compare(cdist(X, X, "sqeuclidean"), cdist(Z, Z, "sqeuclidean"), ("Squared distances before", "Squared distances after"))

# %% [markdown] slideshow={"slide_type": "-"}
# Only the squared distances to $(1, 1)$, the corner that rose, have changed: from 2 to 4, and from 1 to 3.

# %% [markdown]
# So they grew by different factors. The fold shrank a distance and this map stretches some, but
# both change the shape of the data.
#
# Now do the same for the dot products.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Inner products
#
# The dot product of two feature vectors, $\phi(\mathbf{a})\cdot\phi(\mathbf{b})$, is called their **inner product**. The name also covers spaces whose vectors are not finite lists of numbers, which we meet in lecture 06.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw a·b and φ(a)·φ(b) for each pair of corners
compare(X @ X.T, Z @ Z.T, ("Dot products a·b", "Inner products φ(a)·φ(b)"))

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** On XOR's corners, the map took the products 0, 1 and 2 to 0, 1 and 4. Given only $\mathbf{a}\cdot\mathbf{b}$, can you work out $\phi(\mathbf{a})\cdot\phi(\mathbf{b})$? Is there such a rule for distances?
#
# <details><summary>Answer</summary>
#
# Yes: square it. Distances have no such rule, since a squared distance of 1 became both 1 and 3.
#
# </details>

# %%
A, B = np.random.RandomState(1).uniform(-1, 1, (2, 300, 2))  # 300 pairs of points
phi_A, phi_B = features.quadratic(A), features.quadratic(B)
dot_before, dot_after = (A * B).sum(axis=1), (phi_A * phi_B).sum(axis=1)
assert np.allclose(dot_after, dot_before**2)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw each pair's distance and inner product, before and after the map
left, right = plots.panels(2, 3.8, 3)
left.plot(np.linalg.norm(A - B, axis=1), np.linalg.norm(phi_A - phi_B, axis=1), ".", color=plots.GREEN)
left.set(xlabel="‖a − b‖", ylabel="‖φ(a) − φ(b)‖", title="Distances scatter")
right.plot(dot_before, dot_after, ".", color=plots.GREEN)
right.set(xlabel="a·b", ylabel="φ(a)·φ(b)", title="Inner products follow a rule");

# %% [markdown] slideshow={"slide_type": "-"}
# Each dot is one pair of points. On the left, pairs that were far apart can end up close, as in a fold.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### An inner product without the features
#
# The inner products of all pairs lie on one parabola, and this is why:
#
# $$\begin{aligned} \phi(\mathbf{a})\cdot\phi(\mathbf{b}) &= a_1^2b_1^2 + a_2^2b_2^2 + 2\,a_1a_2b_1b_2 \\ &= (a_1b_1 + a_2b_2)^2 = (\mathbf{a}\cdot\mathbf{b})^2. \end{aligned}$$
#
# That is what the $\sqrt2$ is for: one from each point makes the 2 in the cross term. So we can find an inner product in
# the feature space *without computing any features*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. What explicit features cost
#
# With hundreds of features we cannot sketch the boundary. The obvious recipe is to take every product of up
# to $p$ features, such as $x_1x_3^2$ for $p = 3$. These are the **monomials** of degree at most $p$.
# Features that we compute and store like this are called **explicit**.
#
# **Predict.** A small image of $28 \times 28$ pixels has $d = 784$ features. Are there thousands,
# millions or billions of monomials of degree at most 3?
#
# <details><summary>Answer</summary>
#
# Millions: about 81 million, for every image.
#
# </details>

# %% [markdown]
# To count them, pad each monomial with factors of 1 until it has exactly $p$ factors. Each factor is
# one of $d + 1$ kinds: $1, x_1, \dots, x_d$. Draw a star for each factor, sorted by kind, with $d$
# bars between the kinds. For $d = 2$ and $p = 3$,
#
# $$\begin{aligned} 1\cdot x_2\cdot x_2 &\quad\text{is}\quad \star \mid \; \mid \star\,\star \\ x_1\cdot x_1\cdot x_2 &\quad\text{is}\quad \mid \star\,\star \mid \star \end{aligned}$$
#
# Each monomial is one row of $d + p$ symbols, fixed by which $p$ of them are stars.

# %% [markdown] slideshow={"slide_type": "slide"}
# Counting the constant 1, the number of monomials of degree at most $p$ is
#
# $$D = \binom{d + p}{p} = \frac{(d + 1)(d + 2)\cdots(d + p)}{p!},$$
#
# which is about $d^p/p!$ when $d$ is much larger than $p$.

# %% [markdown]
# scikit-learn's `PolynomialFeatures` builds these features, so we can check the count against it.

# %%
print("for d = 10 and p = 4:", PolynomialFeatures(4).fit_transform(np.ones((1, 10))).size, "built, and", comb(10 + 4, 4), "counted")
assert all(PolynomialFeatures(p).fit_transform(np.ones((1, d))).size == comb(d + p, p) for d, p in ((2, 3), (10, 4), (64, 2)))  # guard
assert round(comb(784 + 3, 3) / 1e6) == 81  # guard

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print the number of features of an image, and the memory that they take
for p in (1, 2, 3, 4):
    D = comb(784 + p, p)
    print(f"d = 784, p = {p}: {D:>14,} features, {10_000 * D * 8 / 1e9:>12,.2f} GB for 10,000 images")

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the number of features against the degree
[ax] = plots.panels(1, 5.6, 3.1)
degrees = range(1, 7)
for d, style, color in ((784, "o-", plots.RED), (64, "s--", plots.PURPLE), (2, "^:", plots.GREEN)):
    ax.semilogy(degrees, [comb(d + p, p) for p in degrees], style, color=color, label=f"d = {d}")
ax.set(xlabel="degree p", ylabel="number of features D", title="With many inputs, the count grows very fast")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# In the plane, explicit features are cheap. For 10,000 images, degree 2 takes 25 GB and degree 3 about 6,500 GB.

# %% [markdown]
# The vertical axis is logarithmic, and those sizes are at 8 bytes a number.

# %% [markdown] slideshow={"slide_type": "slide"}
# Time grows as fast as memory, since every score and every subgradient step touches all $D$ features.
#
# There can be a statistical cost too. More features allow more boundaries that fit the training set
# by luck. So we still need a test set, and a margin that is wide *compared with the radius $R$ of the lifted data*.
#
# Yet we found an inner product between quadratic features with one ordinary dot product and a
# squaring. If an SVM could work from inner products alone, we would never need to build $\phi$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - No line solves XOR: its four inequalities contradict each other.
# - A feature map $\phi$ moves the points, as folding paper does. The score
#   $f(\mathbf{x}) = \mathbf{w}\cdot\phi(\mathbf{x}) + b$ has a flat boundary in the feature space and
#   a bent one in the input space. Training is the same convex problem as before.
# - A map can make the data separable, but $C$ decides whether the SVM separates it.
# - A map changes distances and inner products, and so says which examples are alike. For the
#   quadratic map, $\phi(\mathbf{a})\cdot\phi(\mathbf{b}) = (\mathbf{a}\cdot\mathbf{b})^2$.
# - There are $\binom{d+p}{p}$ monomials of degree at most $p$, soon too many to store.

# %% [markdown]
# Our worked example was XOR under the quadratic map. It has the hard-margin solution
# $\mathbf{w} = (2, 2, -2\sqrt2)$, $b = -1$, and reaching it takes $C \ge 6$.

# %% [markdown]
# ## Problems
#
# **1. A map that cannot help.** Let $\phi(\mathbf{x}) = M\mathbf{x} + \mathbf{t}$, for a
# $1000 \times 2$ matrix $M$ and a vector $\mathbf{t}$. Can some choice of them make XOR separable?
#
# <details><summary>Hint</summary>
#
# Put this $\phi$ into the score $\mathbf{w}\cdot\phi(\mathbf{x}) + b$, and collect the terms that contain $\mathbf{x}$. What kind of function of $\mathbf{x}$ is it?
#
# </details>
#
# <details><summary>Solution</summary>
#
# No. The score is
#
# $$\begin{aligned} & \mathbf{w}\cdot(M\mathbf{x} + \mathbf{t}) + b \\ & \quad = (M^\top\mathbf{w})\cdot\mathbf{x} + (\mathbf{w}\cdot\mathbf{t} + b), \end{aligned}$$
#
# where $M^\top$ is $M$ with its rows turned into columns. That is a linear score in $\mathbf{x}$ with new weights and a new bias. Section 1 rules out all of
# those. The sheet lies in 1,000 dimensions, but it is still flat. It is the bending that helps.
#
# </details>

# %% [markdown]
# **2. On a line.** The points $x = -2, -1, 1, 2$ have the labels $+1, -1, -1, +1$. Find the
# hard-margin SVM for $\phi(x) = x^2$. Where is its boundary on the original line? Is that halfway
# between the classes?
#
# <details><summary>Hint</summary>
#
# Mark the four points on an axis for $z = x^2$. Solve the SVM on that axis by setting $yf = 1$ at the nearest point of each class, and only then turn the boundary back into values of $x$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({"$(w, b)$": (2 / 3, -5 / 3), "The largest $x$ on the boundary": np.sqrt(5 / 2)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The negative points go to $z = 1$ and the positive ones to $z = 4$. Both are on the margin, so
# $w + b = -1$ and $4w + b = 1$. Subtracting gives $w = 2/3$, and then $b = -5/3$. The boundary is
# $z = 5/2$, or $x = \pm\sqrt{2.5} \approx \pm1.58$.
#
# Halfway would be $\pm1.5$. The SVM centers its boundary in the feature space, and not in the input
# space.
#
# </details>

# %% [markdown]
# **3. From a circle to a plane.** Under $\phi(\mathbf{x}) = (x_1, x_2, x_1^2 + x_2^2)$, find a
# $\mathbf{w}$ and $b$ whose score is positive exactly inside the circle with center $(1, -2)$ and
# radius 3. Can the quadratic map of section 5 give this boundary?
#
# <details><summary>Hint</summary>
#
# Write the inside of the circle as an inequality with 0 on one side, expand it, and match its terms to the three features. For the quadratic map, look for different points that get the same features.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({"$(w_1, w_2, w_3, b)$, scaled so that $|w_3| = 1$": (2, -4, -1, 4)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Inside means $9 - (x_1 - 1)^2 - (x_2 + 2)^2 > 0$. Expanding gives
# $2x_1 - 4x_2 - (x_1^2 + x_2^2) + 4 > 0$, so $\mathbf{w} = (2, -4, -1)$ and $b = 4$, or any positive
# multiple of both.
#
# The quadratic map cannot. It gives $\mathbf{x}$ and $-\mathbf{x}$ the same features, and so the same
# score, but $(1, -2)$ is inside this circle and $(-1, 2)$ is outside. A map can destroy information
# that the classifier needs.
#
# </details>

# %% [markdown]
# **4. A fold never stretches.** Two points have the signed distances $h$ and $g$ from a crease, and
# lie $s$ apart along it. Find their squared distance before and after the fold. Which pairs come
# closer?
#
# <details><summary>Hint</summary>
#
# Use one coordinate along the crease and one across it, and apply Pythagoras. The fold of section 2 reflects one side of the crease onto the other: which coordinate does that change?
#
# </details>
#
# <details><summary>Solution</summary>
#
# Before, it is $s^2 + (h - g)^2$. The fold keeps $s$, and changes $h$ and $g$ to $-|h|$ and
# $-|g|$. So after, it is $s^2 + (|h| - |g|)^2$. Before minus after is $2(|hg| - hg)$.
#
# That is zero if the points are on the same side, and $4|hg|$ if they are on opposite sides. For
# XOR's negative corners, $h = -g = 1/\sqrt2$ and $s = 0$, so the squared distance falls from 2 to 0.
#
# </details>

# %% [markdown]
# **5. A wider margin for free?** A friend replaces the quadratic map $\phi$ by $10\,\phi$, and reports
# a hard margin on XOR that is ten times as wide. Is the classifier better? What is now the smallest
# $C$ that gives the hard-margin solution?
#
# <details><summary>Hint</summary>
#
# Which weights give the same scores on $10\,\phi$ as $\mathbf{w}$ gives on $\phi$? Put them into the objective, and rescale it until it looks like the one whose smallest $C$ section 5 found.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"The smallest $C$": 6 / 100})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The weights $\mathbf{w}/10$ give the same scores on $10\,\phi$ as $\mathbf{w}$ gives on $\phi$. So the
# width grows from 0.5 to 5, but $f$ is the same function as before. The radius $R$ of the lifted data
# has grown tenfold too, so $R\lVert\mathbf{w}\rVert$, the product that matters in the bound of
# [lecture 02](02_margin_and_regularization.ipynb), is unchanged. Widths under different maps cannot be
# compared without their scales.
#
# In terms of the old weights, the new objective is
#
# $$\begin{aligned} & \tfrac{1}{200}\lVert\mathbf{w}\rVert^2 + C\sum_i\xi_i \\ & \quad = \tfrac1{100}\Big(\tfrac12\lVert\mathbf{w}\rVert^2 + 100\,C\sum_i\xi_i\Big). \end{aligned}$$
#
# This is the old problem with $100\,C$ in place of $C$. We need $100\,C \ge 6$, so $C \ge 0.06$.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("05")

# %% [markdown]
# ## Next
#
# [Lecture 06](06_kernels.ipynb) starts from $\phi(\mathbf{a})\cdot\phi(\mathbf{b}) = (\mathbf{a}\cdot\mathbf{b})^2$,
# and finds such shortcuts for much larger feature spaces. [Lecture 07](07_kernel_svm.ipynb) then trains
# an SVM with them. After lecture 06, [assignment 4](assignments/a4_features_and_kernels.ipynb) has you
# write the quadratic map and invent maps of your own.
