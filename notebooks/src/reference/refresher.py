# %% [markdown]
# # Refresher
#
# The course leans on six pieces of mathematics and one habit of NumPy. This page teaches each from the beginning, for a reader who knows some Python and once met vectors and derivatives.
#
# Each section stands alone and takes about ten minutes, so read only those you need. The self-test in [lecture 00, section 6](../00_start_here.ipynb) will tell you which: its seven problems have the same numbers as these sections. Section 6 can wait until lecture 06.
#
# Run the next cell first. After it, the code of any section runs without the others. The cells that draw pictures are not part of the lesson, and you can skip their code.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np
from numpy.linalg import norm

from course_lib import plots

plots.use_style()


def arrow(ax, start, end, color, label="", at=(0, 0)):
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0})
    ax.text(*at, label, color=color, size=12, ha="center", va="center")

# %% [markdown]
# ## 1. Norms and dot products
#
# How long is a vector, and how far do two vectors agree in direction?
#
# A **vector** is a list of $d$ numbers, $\mathbf{a} = (a_1, \dots, a_d)$. With $d = 2$ we can draw it, as an arrow from the origin. Below, $\mathbf{a} = (3, 4)$ stays put while $\mathbf{b}$ turns away from it. One number, their dot product, follows the turn.

# %% tags=["hide-input"]
# Draw three angles
a = np.array([3, 4])
cases = {"Acute angle": (5, 0), "Right angle": (4, -3), "Obtuse angle": (0, -5)}
for ax, (name, b) in zip(plots.panels(3, 3.0, 3.2), cases.items(), strict=True):
    arrow(ax, (0, 0), a, plots.INK, "a = (3, 4)", (3, 4.6))
    arrow(ax, (0, 0), b, plots.GREEN, f"b = {b}".replace("-", "−"), (3.5, b[1] - 0.8 if b[0] else -4.5))
    ax.set(title=f"{name}: a·b = {a @ b}".replace("-", "−"), xlim=(-2, 7), ylim=(-5.5, 5.5), aspect="equal")

# %% [markdown]
# The **dot product** multiplies matching entries and adds the results. The length of a vector, also called its **norm**, comes from Pythagoras, and is a dot product too:
#
# $$\begin{aligned} \mathbf{a}\cdot\mathbf{b} &= a_1b_1 + \dots + a_db_d, \\ \lVert\mathbf{a}\rVert &= \sqrt{a_1^2 + \dots + a_d^2} = \sqrt{\mathbf{a}\cdot\mathbf{a}}. \end{aligned}$$
#
# In the first panel, $\mathbf{a}\cdot\mathbf{b} = 3 \times 5 + 4 \times 0 = 15$, and $\lVert\mathbf{a}\rVert = \sqrt{9 + 16} = 5$. Dividing a nonzero vector by its length gives a **unit vector**, with the same direction and length 1: here $(0.6, 0.8)$.
#
# Dot products multiply out like ordinary products. So the squared distance between two points is
#
# $$\begin{aligned} \lVert\mathbf{a} - \mathbf{b}\rVert^2 &= (\mathbf{a} - \mathbf{b})\cdot(\mathbf{a} - \mathbf{b}) \\ &= \lVert\mathbf{a}\rVert^2 - 2\,\mathbf{a}\cdot\mathbf{b} + \lVert\mathbf{b}\rVert^2. \end{aligned}$$
#
# The law of cosines gives the same distance, with $\lVert\mathbf{a}\rVert\,\lVert\mathbf{b}\rVert\cos\theta$ in place of the dot product, where $\theta$ is the angle between the arrows. So the two must be equal:
#
# $$\mathbf{a}\cdot\mathbf{b} = \lVert\mathbf{a}\rVert\,\lVert\mathbf{b}\rVert\cos\theta.$$
#
# That explains the picture. The cosine is positive below 90°, zero at 90° and negative beyond. In particular, **two vectors are perpendicular when their dot product is zero**. And since a cosine lies between −1 and 1, we have the **Cauchy–Schwarz inequality**:
#
# $$\lvert\mathbf{a}\cdot\mathbf{b}\rvert \le \lVert\mathbf{a}\rVert\,\lVert\mathbf{b}\rVert.$$
#
# The two sides are equal only when the vectors lie along one line. All of this holds for any $d$.
#
# In NumPy the dot product is `a @ b`. We check it against an angle measured from the coordinates. Then we try to break the inequality, with many random vectors.

# %%
a, b = np.array([3, 4]), np.array([5, 0])
theta = np.arctan2(a[1], a[0]) - np.arctan2(b[1], b[0])  # each arrow's angle from the horizontal
assert np.isclose(a @ b, norm(a) * norm(b) * np.cos(theta))  # guard
print(f"a·b = {a @ b}    ‖a‖ ‖b‖ cos θ = {norm(a) * norm(b) * np.cos(theta):.1f}")

ratios = [abs(a @ b) / (norm(a) * norm(b)) for b in np.random.RandomState(0).normal(size=(1000, 2))]
assert 0.999 < max(ratios) <= 1  # guard
print(f"largest |a·b| / (‖a‖ ‖b‖) in 1,000 tries: {max(ratios):.3f}")

# %% [markdown]
# **In the course.** A linear model scores an example $\mathbf{x}$ by its dot product with a vector of weights $\mathbf{w}$, plus a constant ([lecture 01, section 1](../01_perceptron.ipynb)). Cauchy–Schwarz shows that short weights resist noise ([lecture 02, section 4](../02_margin_and_regularization.ipynb)). And kernels start from the fact that three dot products give a distance ([lecture 06, section 1](../06_kernels.ipynb)).
#
# **Exercise 1.** You are told only that $\mathbf{a}\cdot\mathbf{a} = 9$, $\mathbf{b}\cdot\mathbf{b} = 4$ and $\mathbf{a}\cdot\mathbf{b} = 3$. Find the angle and the distance between the two. Could the last number have been 7?
#
# <details><summary>Solution</summary>
#
# The lengths are 3 and 2, so $\cos\theta = 3/6$ and $\theta$ is 60°. The squared distance is $9 - 2 \times 3 + 4 = 7$, so the distance is $\sqrt7$. We never needed a coordinate.
#
# By Cauchy–Schwarz the dot product is at most $3 \times 2 = 6$. A value of 7 would make the squared distance $9 - 14 + 4 = -1$.
#
# </details>
#
# **Exercise 2.** Let $\mathbf{w} = (1, 2, 2)$. You may move $\mathbf{x}$ by a distance of at most 0.3. How much can you raise $\mathbf{w}\cdot\mathbf{x}$, and by which move?
#
# <details><summary>Solution</summary>
#
# A move $\Delta\mathbf{x}$ adds $\mathbf{w}\cdot\Delta\mathbf{x}$. Since $\lVert\mathbf{w}\rVert = \sqrt{1 + 4 + 4} = 3$, that is at most $3 \times 0.3 = 0.9$. To reach it, move along $\mathbf{w}$: $\Delta\mathbf{x} = 0.3\,\mathbf{w}/3 = (0.1, 0.2, 0.2)$ adds $0.1 + 0.4 + 0.4 = 0.9$.
#
# </details>

# %% [markdown]
# ## 2. Projections
#
# How much of one vector points along another? And how far is a point from a line?
#
# Take $\mathbf{x} = (2, 4)$ and the direction of $\mathbf{w} = (4, 3)$. On the left, we reach $\mathbf{x}$ in two legs: first along $\mathbf{w}$, and then at a right angle to it. On the right, the first leg measures a distance.

# %% tags=["hide-input"]
# Draw a projection, and a distance to a line
w, x, foot, nearest = np.array([4, 3]), np.array([2, 4]), np.array([3.2, 2.4]), np.array([-0.4, 2.2])
left, right = plots.panels(2, 4.4, 3.5)
for ax, title in (left, "A part along w, and a part across it"), (right, "Distance to a line, measured along w"):
    ax.set(title=title, xlim=(-1.3, 5), ylim=(-0.7, 4.7), aspect="equal", xlabel="x₁", ylabel="x₂")
    arrow(ax, (0, 0), w, plots.GRAY, "w", (4.3, 3.2))
arrow(left, (0, 0), x, plots.INK, "x", (1.8, 4.25))
arrow(left, (0, 0), foot, plots.GREEN, r"$\mathbf{x}_\parallel$, length 4", (2.6, 0.85))
arrow(left, foot, x, plots.PURPLE, r"$\mathbf{x}_\perp$, length 2", (3.7, 3.8))
plots.line(w, -5, right)
right.plot(*np.transpose([x, foot]), "o:", color=plots.INK, lw=1, markevery=[0])
right.text(1.7, 4.15, "x", size=12)
right.text(1.75, -0.45, "w·x + b = 0", size=11)
arrow(right, nearest, x, plots.GREEN, "distance 3", (-0.1, 3.5))
right.text(1.15, 0.35, "t = 1", size=12)
right.text(3.4, 2.05, "t = 4", size=12)
right.plot([0.8, 3.2], [0.6, 2.4], "o", color=plots.GRAY, zorder=4);

# %% [markdown]
# The green leg on the left is the **projection** of $\mathbf{x}$ on $\mathbf{w}$. To find it we need two facts from section 1: a vector's length is $\lVert\mathbf{w}\rVert = \sqrt{\mathbf{w}\cdot\mathbf{w}}$, and perpendicular vectors have a dot product of zero.
#
# Let $\mathbf{u} = \mathbf{w}/\lVert\mathbf{w}\rVert$, which has length 1. The first leg is $t\,\mathbf{u}$ for some number $t$. The second, $\mathbf{x} - t\,\mathbf{u}$, must be perpendicular to $\mathbf{u}$. So $\mathbf{u}\cdot\mathbf{x} - t = 0$, and
#
# $$t = \mathbf{u}\cdot\mathbf{x} = \frac{\mathbf{w}\cdot\mathbf{x}}{\lVert\mathbf{w}\rVert}, \qquad \mathbf{x}_\parallel = t\,\mathbf{u}, \qquad \mathbf{x}_\perp = \mathbf{x} - \mathbf{x}_\parallel.$$
#
# Here $t = 20/5 = 4$. A negative $t$ would mean going backward along $\mathbf{w}$. The legs meet at a right angle, so $\lVert\mathbf{x}\rVert^2 = \lVert\mathbf{x}_\parallel\rVert^2 + \lVert\mathbf{x}_\perp\rVert^2$, and **a projection is never longer than the original**.
#
# Now the right panel. The points with $\mathbf{w}\cdot\mathbf{x} + b = 0$ all have the same $t$, namely $-b/\lVert\mathbf{w}\rVert$. So they form a line that crosses $\mathbf{w}$ at a right angle. With $b = -5$, it crosses at $t = 1$. Our point has $t = 4$, so it lies 3 beyond the line. In general, that difference is the **signed distance**, positive on the side that $\mathbf{w}$ points to:
#
# $$r = \frac{\mathbf{w}\cdot\mathbf{x} + b}{\lVert\mathbf{w}\rVert}.$$
#
# We check both formulas by brute force. Of all the points $t\,\mathbf{u}$, the projection should be the nearest to $\mathbf{x}$. And no point of the line should be nearer than $r$.

# %%
w, b, x = np.array([4, 3]), -5, np.array([2, 4])
u = w / norm(w)
t, r = u @ x, (w @ x + b) / norm(w)

tries = np.linspace(-10, 10, 2001)
best_t = min(tries, key=lambda t: norm(x - t * u))
shortest = min(norm(x - [x1, (5 - 4 * x1) / 3]) for x1 in tries)  # the points with 4x₁ + 3x₂ − 5 = 0
assert np.allclose([t, best_t, r, shortest], [4, 4, 3, 3])  # guard
print(f"t: formula {t:.2f}, search {best_t:.2f}    r: formula {r:.2f}, search {shortest:.2f}")

# %% [markdown]
# The same split works for several directions at once. Their **span** is the set of all their weighted sums: a plane through the origin, if there are two directions. Any vector is a part in the span, its projection, plus a part perpendicular to every one of the directions.
#
# **In the course.** The signed distance turns a score into a distance ([lecture 01, section 1](../01_perceptron.ipynb)), and a projection gives the width of the margin ([lecture 02, section 3](../02_margin_and_regularization.ipynb)). Projecting onto a span proves the representer theorem ([lecture 07, section 1](../07_kernel_svm.ipynb)) and builds the Nyström features ([lecture 09, section 6](../09_large_data.ipynb)).
#
# **Exercise 1.** Split $\mathbf{x} = (3, 1)$ into parts along and across $\mathbf{w} = (1, 1)$. How far is $\mathbf{x}$ from the line $x_1 + x_2 - 6 = 0$, and on which side?
#
# <details><summary>Solution</summary>
#
# Here $\mathbf{u} = (1, 1)/\sqrt2$ and $t = 4/\sqrt2$. So $\mathbf{x}_\parallel = (2, 2)$ and $\mathbf{x}_\perp = (1, -1)$. As a check, their dot product is 0, and their squared lengths add up to $8 + 2 = 10 = \lVert\mathbf{x}\rVert^2$.
#
# The signed distance is $(4 - 6)/\sqrt2 = -\sqrt2$. The point is $\sqrt2$ from the line, on the side that $\mathbf{w}$ points away from.
#
# </details>
#
# **Exercise 2.** Every example in some data set has the form $(x_1, x_2, 0)$. Find the shortest vector that has the same dot product with every such example as $\mathbf{w} = (3, 4, 12)$ has.
#
# <details><summary>Solution</summary>
#
# The examples span the plane of the first two axes. Split $\mathbf{w} = (3, 4, 0) + (0, 0, 12)$. The second part is perpendicular to every example, so it adds nothing to any dot product. Dropping it leaves the projection $(3, 4, 0)$, and cuts the length from 13 to 5. That is the whole idea of the representer theorem.
#
# </details>

# %% [markdown]
# ## 3. Gradients
#
# A function depends on several numbers. Which way should you change them to make it smaller?
#
# Take $g(\mathbf{w}) = \tfrac12(w_1 - 3)^2 + w_2^2$, a bowl whose lowest point is $(3, 0)$. The picture shows it from above, like a map. Each gray curve joins points of equal height.

# %% tags=["hide-input"]
# Draw the contours, the gradient and the descent
w1, w2 = np.meshgrid(np.linspace(-1.5, 6.5, 81), np.linspace(-1.6, 3.3, 61))
(ax,) = plots.panels(1, 6.4, 4.0)
ax.clabel(ax.contour(w1, w2, (w1 - 3) ** 2 / 2 + w2**2, [0.25, 1, 3, 6], colors=plots.GRAY, linewidths=0.8), fmt="%g")
path = np.array([(3 - 2 * 0.9**step, 0.8**step) for step in range(40)])
ax.plot(*path.T, ".-", color=plots.GREEN, lw=1)
ax.plot(3, 0, "*", color=plots.INK, ms=12)
ax.plot(1, 1, "o", color=plots.INK)
ax.text(1.2, 1.05, "w = (1, 1)", size=11)
arrow(ax, (1, 1), (-1, 3), plots.PURPLE, "∇g = (−2, 2)", (0.5, 2.9))
ax.text(1.75, 0.5, "descent", color=plots.GREEN, size=12, bbox={"color": "white", "pad": 1})
ax.set(title="The gradient points uphill, so step the other way", xlabel="w₁", ylabel="w₂", aspect="equal");

# %% [markdown]
# A derivative is a slope: the change in a function per unit of a tiny change in its input. With several inputs, change one and hold the others fixed. That gives a **partial derivative**, written $\partial g/\partial w_1$. The **gradient** lists them all:
#
# $$\nabla g = \Bigl(\frac{\partial g}{\partial w_1},\ \frac{\partial g}{\partial w_2}\Bigr) = (w_1 - 3,\ 2w_2).$$
#
# At $(1, 1)$ it is $(-2, 2)$, the purple arrow. If you make a small move $\Delta\mathbf{w}$, each entry contributes its slope times its change, and the sum is a dot product:
#
# $$g(\mathbf{w} + \Delta\mathbf{w}) \approx g(\mathbf{w}) + \nabla g\cdot\Delta\mathbf{w}.$$
#
# Among moves of one length, this dot product is largest along $\nabla g$, zero at right angles to it, and most negative against it. So the gradient points straight uphill, across the gray curves. To go down, take a step against it, scaled by a small **learning rate** $\eta > 0$:
#
# $$\mathbf{w} \leftarrow \mathbf{w} - \eta\,\nabla g.$$
#
# Read $\leftarrow$ as "is replaced by". Repeating the step is **gradient descent**, the green path, drawn for $\eta = 0.1$. Its steps shorten as the ground flattens, and at the bottom the gradient is zero.
#
# Nearly every gradient in the course comes from three rules, together with the fact that the gradient of a sum is the sum of the gradients. Here $\mathbf{x}$ and $b$ are constants, and $h$ is a function of one number.
#
# | Function of $\mathbf{w}$ | Gradient | Because |
# |---|---|---|
# | $\mathbf{w}\cdot\mathbf{x} + b$ | $\mathbf{x}$ | $w_j$ appears only in the term $w_jx_j$ |
# | $\tfrac12\lVert\mathbf{w}\rVert^2$ | $\mathbf{w}$ | $w_j$ appears only in the term $\tfrac12w_j^2$ |
# | $h(f)$, where $f = \mathbf{w}\cdot\mathbf{x} + b$ | $h'(f)\,\mathbf{x}$ | The **chain rule**: $w_j$ moves $f$ at the rate $x_j$, and $f$ moves $h$ at the rate $h'(f)$ |
#
# You can always check a gradient without calculus. Nudge one entry a little each way, and divide the change in $g$ by the distance between the two points. This is called **finite differences**.

# %%
def g(w):
    return (w[0] - 3) ** 2 / 2 + w[1] ** 2


def gradient(w):
    return np.array([w[0] - 3, 2 * w[1]])


w, eta, tiny = np.array([1.0, 1.0]), 0.1, 1e-6
measured = np.array([(g(w + nudge) - g(w - nudge)) / (2 * tiny) for nudge in ([tiny, 0], [0, tiny])])
assert np.allclose(measured, gradient(w))  # guard
print("formula:", gradient(w), "  measured:", measured.round(6))

for _ in range(100):
    w = w - eta * gradient(w)
assert np.allclose(w, [3, 0], atol=1e-3)  # guard
print("after 100 steps: w =", w.round(3))

# %% [markdown]
# **In the course.** Descent trains the perceptron ([lecture 01, section 4](../01_perceptron.ipynb)), the linear SVM ([lecture 03, section 5](../03_linear_svm.ipynb)) and the kernel SVM ([lecture 07, section 3](../07_kernel_svm.ipynb)). Setting a gradient to zero solves ridge regression outright ([lecture 10, section 2](../10_regularized_risk_family.ipynb)).
#
# **Exercise 1.** For a fixed vector $\mathbf{x}$ and number $y$, find the gradient of $J(\mathbf{w}) = \tfrac12\lVert\mathbf{w}\rVert^2 + (y - \mathbf{w}\cdot\mathbf{x})^2$. With $\mathbf{x} = (1, 2)$ and $y = 1$, take one step from $\mathbf{w} = (0, 0)$ at $\eta = 0.1$. Does $J$ fall?
#
# <details><summary>Solution</summary>
#
# The first term gives $\mathbf{w}$. The second is $h(f) = (y - f)^2$, with $h'(f) = -2(y - f)$. So
#
# $$\nabla J = \mathbf{w} - 2\,(y - \mathbf{w}\cdot\mathbf{x})\,\mathbf{x}.$$
#
# At the start this is $(-2, -4)$. Subtracting a tenth of it gives $\mathbf{w} = (0.2, 0.4)$, and $J$ falls from 1 to $0.1 + 0 = 0.1$.
#
# </details>
#
# **Exercise 2.** In the picture's bowl, what does one step do to $w_2$? For which $\eta$ does $w_2$ approach 0?
#
# <details><summary>Solution</summary>
#
# It becomes $w_2 - 2\eta w_2 = (1 - 2\eta)\,w_2$. That shrinks it if the factor lies between −1 and 1, which means $0 < \eta < 1$. Above $\eta = \tfrac12$, each step overshoots the bottom. Above 1, it lands higher than it began. The gradient promises a descent only for a short step.
#
# </details>

# %% [markdown]
# ## 4. Convexity
#
# You walk downhill until no small step takes you lower. Are you at the lowest point of all?
#
# In the first picture below, yes. In the second, perhaps not. To tell the two kinds of function apart, join two points of the graph by a straight segment, called a **chord**.

# %% tags=["hide-input"]
# Draw two chords and a kink
w = np.linspace(-2, 2, 201)
left, middle, right = plots.panels(3, 3.3, 2.9)
bowl, valleys = np.poly1d([0.8, 0, 0]), np.poly1d([0.6, 0, -1.7, 0.4, 1.7])
for ax, curve, ends in (left, bowl, [-1.2, 1.7]), (middle, valleys, [-0.95, 1.45]):
    ax.plot(w, curve(w), color=plots.GREEN, lw=2.5)
    ax.plot(ends, curve(ends), "o--", color=plots.PURPLE)
    ax.set(xlabel="w", ylim=(-0.4, 3.2), yticks=[])
left.text(-0.4, 1.85, "chord", color=plots.PURPLE, size=11)
middle.annotate("false valley", (1.12, 0.92), (0.3, 0.1), arrowprops={"arrowstyle": "->"}, size=11)
left.set_title("Convex: no chord dips below")
middle.set_title("Not convex: this one does")
right.plot(w + 1, np.maximum(0, -w), color=plots.GREEN, lw=2.5, zorder=3)
for slope in -0.75, -0.5, -0.25:
    right.plot(w + 1, slope * w, color=plots.GRAY, lw=1)
right.text(0.3, 1, "max(0, 1 − w)", color=plots.GREEN, size=11)
right.set(title="At a kink, many slopes fit below", xlabel="w", ylim=(-1.2, 2), yticks=[]);

# %% [markdown]
# A function $g$ is **convex** if no chord ever passes below its graph. As $t$ goes from 0 to 1, the point $(1 - t)\,\mathbf{a} + t\,\mathbf{b}$ slides from $\mathbf{a}$ to $\mathbf{b}$. So the condition is that, for every such $t$ and any two inputs,
#
# $$\underbrace{g\bigl((1 - t)\,\mathbf{a} + t\,\mathbf{b}\bigr)}_{\text{the graph}} \;\le\; \underbrace{(1 - t)\,g(\mathbf{a}) + t\,g(\mathbf{b})}_{\text{the chord}}.$$
#
# Suppose that you stand at $\mathbf{a}$, and that some $\mathbf{b}$ is lower. The chord slopes down from where you stand, and the graph is on it or under it. So even the smallest step toward $\mathbf{b}$ takes you down. **A convex function has no false valleys.** It can have a flat bottom, on which many points tie.
#
# You rarely need the definition, because convex functions can be built from parts. Linear functions are convex, and so is the square. So are a sum of convex functions, a positive multiple of one, the maximum of several, and a convex function of a linear one. For example, $\max(0, 1 - w)$ is the maximum of two linear functions, and so for any $C > 0$ this miniature of the SVM's objective is convex:
#
# $$J(w) = \tfrac12w^2 + C\max(0,\, 1 - w).$$
#
# A maximum brings sharp corners, called **kinks**, where there is no derivative. The right panel shows what to use there. A **subgradient** is the slope of any line that touches the graph at that point and never rises above it. At this kink, every slope from −1 to 0 qualifies. Where the graph is smooth, only the derivative does. A level line fits under the graph only at its lowest points, so **a point is a minimum exactly when 0 is a subgradient there**.
#
# Take $C = 2$. The slope of $J$ is $w - 2$ to the left of 1, and $w$ to the right. It is never zero. But at $w = 1$ it jumps from −1 to 1, so 0 is a subgradient, and the minimum is at the kink. We check that by search, and test 10,000 random chords.

# %%
def J(w, C=2):
    return w**2 / 2 + C * np.maximum(0, 1 - w)


random = np.random.RandomState(0)
a, b, t = random.uniform(-3, 3, 10_000), random.uniform(-3, 3, 10_000), random.uniform(0, 1, 10_000)
graph, chord = J((1 - t) * a + t * b), (1 - t) * J(a) + t * J(b)
lowest = min(np.linspace(-3, 3, 601), key=J)
assert np.all(graph <= chord) and np.isclose(lowest, 1)  # guard
print(f"chords that dip below the graph: {np.sum(chord < graph)}    lowest point: w = {lowest:.2f}")

# %% [markdown]
# **In the course.** Subgradients let descent handle a loss with a kink ([lecture 01, section 4](../01_perceptron.ipynb)). Convexity is why an SVM has no false optimum ([lecture 03, section 1](../03_linear_svm.ipynb)), and the zero subgradient at the minimum reveals its support vectors ([lecture 03, section 6](../03_linear_svm.ipynb)).
#
# **Exercise 1.** Find the minimum of $J$ for every $C > 0$.
#
# <details><summary>Solution</summary>
#
# To the left of 1 the slope is $w - C$. If $C < 1$, it is zero at $w = C$, and by convexity we need look no further. At the kink, the subgradients run from $1 - C$ to 1, which includes 0 if $C \ge 1$. So $w = \min(C, 1)$. Once $C$ reaches 1, raising it changes nothing.
#
# </details>
#
# **Exercise 2.** Which of $\lvert w\rvert$ and $\min(1, \lvert w\rvert)$ is convex?
#
# <details><summary>Solution</summary>
#
# The first is $\max(w, -w)$, a maximum of linear functions, so it is convex.
#
# The second is not, and one chord proves it. It is 0 at $w = 0$ and 1 at $w = 2$, so halfway along, the chord has height $\tfrac12$. The graph there has height 1. Capping a function from above usually spoils its convexity.
#
# </details>

# %% [markdown]
# ## 5. Expectation
#
# You test a model on $N$ random examples, and count its mistakes. How close is that error rate to the one it has in the long run?
#
# Suppose that the model is wrong with probability $q = 0.2$. We simulate 10,000 test sets at each of three sizes, and record the error rate on each.

# %% tags=["hide-input"]
# Draw the measured error rates
random = np.random.RandomState(0)
for ax, N in zip(plots.panels(3, 3.2, 2.5), [25, 100, 400], strict=True):
    share = np.bincount(random.binomial(N, 0.2, 10_000))
    ax.stairs(share / share.max(), (np.arange(len(share) + 1) - 0.5) / N, fill=True, color=plots.GREEN, alpha=0.6)
    ax.axvline(0.2, color=plots.INK, ls="--", lw=1)
    ax.set(title=f"N = {N}", xlabel="measured error rate", xlim=(-0.02, 0.5), yticks=[])
ax.figure.axes[0].set_ylabel("how often")
ax.figure.suptitle("The same center, and half the spread for four times the examples");

# %% [markdown]
# Two numbers describe such a heap: its center and its spread. Let $\ell$ be a random number, such as the cost, or **loss**, of one random example. Its **expectation**, or expected value, weights each value that it can take by the probability of that value:
#
# $$\mathbb{E}[\ell] = \sum_{\text{values } z} z \times \Pr(\ell = z).$$
#
# It is the average that you would see in the long run. (If the values fill a continuous range, the sum becomes an integral.) The **variance** is the expected squared distance from that center:
#
# $$\operatorname{Var}[\ell] = \mathbb{E}\bigl[(\ell - \mathbb{E}[\ell])^2\bigr] = \mathbb{E}[\ell^2] - \mathbb{E}[\ell]^2.$$
#
# Its square root, the **standard deviation** $\sigma$, is the size of a typical miss. Our loss is 1 for a mistake and 0 otherwise. So $\mathbb{E}[\ell] = 1 \times q + 0 \times (1 - q) = q$. Also $\ell^2 = \ell$, so the variance is $q - q^2 = 0.16$, and $\sigma = 0.4$.
#
# Two rules take us from one example to many. Random numbers are **independent** if knowing some of them tells you nothing about the others.
#
# | | Expectation | Variance |
# |---|---|---|
# | Multiply by a constant $c$ | Multiplied by $c$ | Multiplied by $c^2$ |
# | Add random numbers | The expectations add, always | The variances add, if the numbers are independent |
#
# The error rate is the mean $L = (\ell_1 + \dots + \ell_N)/N$ of $N$ independent losses. Add them, and then multiply by $c = 1/N$:
#
# $$\mathbb{E}[L] = \frac{N\,\mathbb{E}[\ell]}{N} = \mathbb{E}[\ell], \qquad \operatorname{Var}[L] = \frac{N\sigma^2}{N^2} = \frac{\sigma^2}{N}.$$
#
# So the mean is right on average, and typically misses by $\sigma/\sqrt N$, its **standard error**. Unless $N$ is small, it lands within two standard errors about 19 times in 20. A simulation should agree.

# %%
q, random = 0.2, np.random.RandomState(0)
sigma = np.sqrt(q - q**2)
for N in 25, 100, 400:
    loss = random.rand(10_000, N) < q  # a row for each test set, and True for each mistake
    L = loss.mean(axis=1)
    assert np.allclose([L.mean(), L.std()], [q, sigma / np.sqrt(N)], rtol=0.02)  # guard
    print(f"N = {N:3}: center {L.mean():.2f}, spread {L.std():.3f}, σ/√N = {sigma / np.sqrt(N):.3f}")

# %% [markdown]
# **In the course.** This is why a mean loss can stand in for an expected one ([lecture 01, section 3](../01_perceptron.ipynb)), and how far a test accuracy can be trusted ([lecture 08, section 1](../08_svms_in_practice.ipynb)). The same two rules justify a step based on one random example ([lecture 09, section 2](../09_large_data.ipynb)), and a kernel built from random waves ([lecture 09, section 5](../09_large_data.ipynb)).
#
# **Exercise 1.** A loss is 0 with probability 0.7, 1 with probability 0.2, and 3 with probability 0.1. Find its expectation and its variance. How many independent examples bring the standard error of its mean down to 0.01?
#
# <details><summary>Solution</summary>
#
# $\mathbb{E}[\ell] = 0.2 \times 1 + 0.1 \times 3 = 0.5$ and $\mathbb{E}[\ell^2] = 0.2 \times 1 + 0.1 \times 9 = 1.1$. So the variance is $1.1 - 0.5^2 = 0.85$. We need $0.85/N = 0.01^2$, which gives $N = 8{,}500$.
#
# </details>
#
# **Exercise 2.** A friend has 25 test examples, and copies each 16 times to make 400. With $q = 0.2$, what is the standard error now?
#
# <details><summary>Solution</summary>
#
# Still $0.4/\sqrt{25} = 0.08$, and not $0.4/\sqrt{400} = 0.02$. The mean of the 400 losses is exactly the mean of the 25. Copies are not independent, so the rule for adding variances does not apply to them.
#
# </details>

# %% [markdown]
# ## 6. Eigenvalues
#
# A square table of numbers $K$ defines the sum $\sum_i\sum_j q_iK_{ij}q_j$, for any vector $\mathbf{q}$. Can that sum be negative? We cannot try every $\mathbf{q}$, and yet lecture 06 needs to know.
#
# Such a table is a **matrix**, and $K_{ij}$ is its entry in row $i$ and column $j$. It is **symmetric** if $K_{ij} = K_{ji}$. The product $K\mathbf{q}$ is the vector of each row's dot product with $\mathbf{q}$. Our sum is then $\mathbf{q}\cdot(K\mathbf{q})$, which is written $\mathbf{q}^\top K\mathbf{q}$ and called a **quadratic form**. Here are two symmetric matrices:
#
# $$K = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}, \qquad M = \begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}.$$
#
# On the left, $K$ multiplies every vector of length 1. On the right, we follow both quadratic forms as such a vector turns.

# %% tags=["hide-input"]
# Draw the eigenvectors and the two forms
K, M = np.array([[2, 1], [1, 2]]), np.array([[1, 2], [2, 1]])
degrees = np.arange(361)
circle = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
left, right = plots.panels(2, 4.4, 3.5)
left.plot(*circle.T, ":", color=plots.GRAY)
left.plot(*(circle @ K).T, color=plots.GREEN)
arrow(left, (0, 0), K @ circle[45], plots.INK, "Ku₁ = 3u₁", (2.0, 2.55))
arrow(left, (0, 0), K @ circle[135], plots.INK, "Ku₂ = u₂", (-1.7, 1.1))
left.text(-0.45, -0.5, "all q", color=plots.GRAY, size=12)
left.text(0.6, -1.6, "all Kq", color=plots.GREEN, size=12)
left.set(title="K stretches along two directions", xlim=(-3, 3.2), ylim=(-2.6, 2.9), aspect="equal")
for matrix, name, color, style, low in (K, "qᵀKq", plots.GREEN, "-", 1), (M, "qᵀMq", plots.PURPLE, "--", -1):
    right.plot(degrees[:181], [q @ matrix @ q for q in circle[:181]], style, color=color)
    right.plot([45, 135], [3, low], "o", color=plots.INK, ms=5)
    right.text(135, low + 0.45, name, color=color, size=12, ha="center")
right.axhline(0, color=plots.INK, lw=0.8)
right.set_xticks([0, 45, 90, 135, 180], ["0°", "45°\nq = u₁", "90°", "135°\nq = u₂", "180°"])
right.set(title="Only the form of M goes negative", xlabel="direction of q", yticks=[-1, 0, 1, 2, 3]);

# %% [markdown]
# $K$ turns most vectors, but it only rescales those along the two diagonals: $K\,(1, 1) = (3, 3)$ and $K\,(-1, 1) = (-1, 1)$. Such a direction is an **eigenvector** $\mathbf{u}$, and its factor is an **eigenvalue** $\mu$:
#
# $$K\mathbf{u} = \mu\,\mathbf{u}.$$
#
# So $K$ has the eigenvalues 3 and 1. $M$ happens to have the same eigenvectors, with the eigenvalues 3 and −1. These are the heights of the dots on the right.
#
# We take one theorem on trust: **a symmetric $N \times N$ matrix has $N$ perpendicular eigenvectors** $\mathbf{u}_1, \dots, \mathbf{u}_N$, which we scale to length 1. They can serve as axes. Along axis $n$, a vector $\mathbf{q}$ has the coordinate $\mathbf{u}_n\cdot\mathbf{q}$, and $K\mathbf{q}$ has $\mu_n$ times that. Multiply matching coordinates and add, to get their dot product:
#
# $$\mathbf{q}^\top K\mathbf{q} = \sum_n \mu_n\,(\mathbf{u}_n\cdot\mathbf{q})^2.$$
#
# That answers the question. If no eigenvalue is negative, no term is. If some $\mu_n$ is negative, then $\mathbf{q} = \mathbf{u}_n$ makes the whole sum equal to $\mu_n$.
#
# A symmetric matrix whose quadratic form is never negative is called **positive semidefinite**, or PSD. So **PSD means no negative eigenvalue**. $K$ is PSD. $M$ is not, although all its entries are positive. The number of nonzero eigenvalues is the matrix's **rank**.
#
# NumPy's `eigh` finds the eigenvalues of a symmetric matrix, smallest first. We check the formula, and compare the smallest eigenvalue with a search over random directions.

# %%
random = np.random.RandomState(0)
directions = [q / norm(q) for q in random.normal(size=(1000, 2))]
for name, matrix in ("K", np.array([[2, 1], [1, 2]])), ("M", np.array([[1, 2], [2, 1]])):
    mu, U = np.linalg.eigh(matrix)  # the eigenvectors are the columns of U
    forms = [q @ matrix @ q for q in directions]
    assert np.allclose(forms, [mu @ (q @ U) ** 2 for q in directions])
    assert np.isclose(min(forms), mu[0], atol=1e-3)  # guard
    print(f"{name}: eigenvalues {mu}, lowest form in 1,000 directions {min(forms):.3f}")

# %% [markdown]
# On a computer, an eigenvalue that should be 0 may come out as something like $-10^{-16}$. Treat values that are tiny beside the largest as zero.
#
# **In the course.** A similarity is a kernel exactly when all its tables of values are PSD ([lecture 06, section 5](../06_kernels.ipynb)). Small eigenvalues explain why descent can be slow ([lecture 07, section 3](../07_kernel_svm.ipynb)), and what ridge regression shrinks ([lecture 10, section 2](../10_regularized_risk_family.ipynb)).
#
# **Exercise 1.** A $2 \times 2$ matrix has 1 on its diagonal and $c$ in the other two places. Show that $(1, 1)$ and $(-1, 1)$ are eigenvectors. For which $c$ is it PSD?
#
# <details><summary>Solution</summary>
#
# It sends $(1, 1)$ to $(1 + c, 1 + c)$, and $(-1, 1)$ to $(c - 1, 1 - c)$. So the eigenvalues are $1 + c$ and $1 - c$, and it is PSD for $-1 \le c \le 1$. A PSD matrix can therefore have negative entries. $M$ is the case $c = 2$.
#
# </details>
#
# **Exercise 2.** Take any vectors $\mathbf{x}_1, \dots, \mathbf{x}_N$, and let $K_{ij} = \mathbf{x}_i\cdot\mathbf{x}_j$. Show that $K$ is PSD, without finding an eigenvalue.
#
# <details><summary>Solution</summary>
#
# It is symmetric, since a dot product ignores order. Move the sums inside the dot product:
#
# $$\mathbf{q}^\top K\mathbf{q} = \sum_i\sum_j q_iq_j\,\mathbf{x}_i\cdot\mathbf{x}_j = \Bigl(\sum_i q_i\mathbf{x}_i\Bigr)\cdot\Bigl(\sum_j q_j\mathbf{x}_j\Bigr).$$
#
# This is a vector's dot product with itself. That is a squared length, and cannot be negative.
#
# </details>

# %% [markdown]
# ## 7. Broadcasting
#
# What does NumPy do when you combine two arrays of different shapes?
#
# An array's **shape** lists its size along each **axis**. A table of $N$ examples with $d$ features has the shape `(N, d)`, and a flat list of $N$ labels has the shape `(N,)`. Indexing with `None` inserts an axis of size 1, so `y[:, None]` is a column, of shape `(N, 1)`. Here we add a column of three numbers to a flat list of four.

# %% tags=["hide-input"]
# Draw how a column and a row are broadcast
column, flat = np.array([[10], [20], [30]]), np.array([1, 2, 3, 4])
rows, columns = np.indices((3, 4))
(ax,) = plots.panels(1, 8.4, 2.3)
tables = [(column, columns == 0, plots.GREEN), (flat, rows == 0, plots.PURPLE), (column + flat, rows >= 0, plots.GRAY)]
for start, (array, stored, color) in zip([0, 5.2, 10.4], tables, strict=True):
    for (i, j), value in np.ndenumerate(np.broadcast_to(array, (3, 4))):
        ax.bar(start + j, 0.92, 0.92, -i - 0.46, color=color, alpha=0.5 if stored[i, j] else 0.1)
        ax.text(start + j, -i, value, ha="center", va="center", size=12, alpha=1 if stored[i, j] else 0.45)
    ax.text(start + 1.5, 0.7, f"shape {array.shape}", ha="center", size=12)
for at, sign in (4.1, "+"), (9.3, "="):
    ax.text(at, -1, sign, ha="center", va="center", size=18)
ax.set(ylim=(-2.5, 1.3), aspect="equal", title="Each array is repeated (pale) until the shapes match")
ax.set_axis_off();

# %% [markdown]
# This repeating is called **broadcasting**. It applies to `+`, `-`, `*`, `/` and comparisons, which all work entry by entry. To predict the result, line the two shapes up **from the right**, and treat a missing axis as having size 1. Two sizes fit if they are equal, or if one is 1, and then that one is repeated. Anything else is an error. In this table, `X` holds the examples, `y` their labels, and `f` a score for each.
#
# | Expression | Shapes | Result | Meaning |
# |---|---|---|---|
# | `X - X.mean(axis=0)` | `(N, d)` and `(d,)` | `(N, d)` | Subtract each feature's mean |
# | `y[:, None] * X` | `(N, 1)` and `(N, d)` | `(N, d)` | Multiply each example by its label |
# | `y * X` | `(N,)` and `(N, d)` | Usually an error | The labels line up with the features |
# | `y[:, None] * f` | `(N, 1)` and `(N,)` | `(N, N)` | Every label times every score |
#
# Two other operations remove an axis. A sum or mean removes the one that you name, so `X.mean(axis=0)` averages over the examples and has the shape `(d,)`. And `@` takes dot products: `X @ w` has one for each row, and the shape `(N,)`.
#
# Broadcasting turns a formula with two indices into one line. Take the squared distance from each row $\mathbf{a}_i$ of `A` to each row $\mathbf{b}_j$ of `B`:
#
# $$S_{ij} = \sum_k (A_{ik} - B_{jk})^2.$$
#
# Give each of $i$, $j$ and $k$ an axis, put `None` where an array lacks that index, and sum over $k$. Plain loops check the result. We make the three sizes different, so that a mixed-up axis cannot go unnoticed.

# %%
random = np.random.RandomState(0)
A, B = random.normal(size=(4, 2)), random.normal(size=(3, 2))

differences = A[:, None, :] - B[None, :, :]  # (4, 1, 2) with (1, 3, 2)
S = (differences**2).sum(axis=2)

by_loops = [[sum((A[i, k] - B[j, k]) ** 2 for k in range(2)) for j in range(3)] for i in range(4)]
assert np.allclose(S, by_loops)
print("differences:", differences.shape, "  S:", S.shape)

# %% [markdown]
# The dangerous case is a column times a flat list, because it raises no error. An example is classified correctly when its label $y$ times its score $f$ is positive. All four below are, but see what happens when the labels arrive as a column.

# %%
y, f = np.array([1, 1, -1, -1]), np.array([2.0, 0.5, -1.0, -3.0])
for labels in y, y[:, None]:
    correct = labels * f > 0
    print(f"labels {labels.shape} → products {correct.shape}: accuracy {correct.mean():.0%}")

# %% [markdown]
# The second figure looks like a result, and it is a mean over 16 pairs that mostly do not belong together. When a number surprises you, print the shapes. `labels.ravel()` makes a column flat again.
#
# **In the course.** From [assignment 1](../assignments/a1_perceptron.ipynb) on, you compute scores and losses for all the examples at once. Broadcasting also builds a table of distances from a kernel ([lecture 06, section 3](../06_kernels.ipynb)), and standardizes features ([lecture 08, section 2](../08_svms_in_practice.ipynb)).
#
# **Exercise 1.** `X` has the shape `(5, 2)` and `y` the shape `(5,)`. Write $\sum_i y_i\mathbf{x}_i$, the sum of the rows weighted by their labels, without a loop. A friend writes `(y * X).sum(axis=0)`. What happens? And what happens if there are only two examples?
#
# <details><summary>Solution</summary>
#
# `(y[:, None] * X).sum(axis=0)`, or more briefly `y @ X`. Both have the shape `(2,)`.
#
# With five examples, `y * X` lines 5 up with 2 and raises an error. With two, the shapes `(2,)` and `(2, 2)` fit, and the result has the right shape. But it multiplies each *column* by a label. Test with $N \ne d$.
#
# </details>
#
# **Exercise 2.** Compute `S` without a three-axis array, from $\lVert\mathbf{a} - \mathbf{b}\rVert^2 = \lVert\mathbf{a}\rVert^2 - 2\,\mathbf{a}\cdot\mathbf{b} + \lVert\mathbf{b}\rVert^2$. The table of all the dot products is `A @ B.T`.
#
# <details><summary>Solution</summary>
#
# ```python
# (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
# ```
#
# The shapes are `(4, 1)`, `(4, 3)` and `(3,)`. The first term depends only on $i$, so it is a column. The last depends only on $j$, so it can stay flat, as in the picture.
#
# </details>

# %% [markdown]
# Back to [lecture 00](../00_start_here.ipynb), or on to [lecture 01](../01_perceptron.ipynb). The [glossary](glossary.ipynb) defines the course's terms, and the [formula sheet](formula_sheet.ipynb) collects its equations.
