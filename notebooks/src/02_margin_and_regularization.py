# %% [markdown] slideshow={"slide_type": "slide"}
# # 02 · Margin and regularization
#
# Many lines classify the training set perfectly. Which one should you trust on the next example?

# %% [markdown]
# **You will learn to** measure a line's margin, derive its width $2/\lVert\mathbf{w}\rVert$, explain
# why small weights resist noise, read a generalization bound, and make a perceptron seek a wide
# margin.
#
# **Before you start,** read [lecture 01](01_perceptron.ipynb). You need the score, the hinge loss and the perceptron's update.
#
# **Time:** about 90 minutes, and about 50 more for the five problems. If you want a break, take it after section 4. All the data here is synthetic.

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

from course_lib import LinearSVM, Perceptron, answer_box, datasets, labs, losses, plots, solvers

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Training loss cannot choose a line
#
# An example with the score $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ and the label $y = \pm1$ has a loss $\ell(yf)$.
# The mean loss on the $N$ training examples is the **training risk**, or empirical risk. The expected
# loss on a new example is the **true risk**:
#
# $$\begin{aligned}
# L_{\text{train}}(f) &= \frac1N\sum_{i=1}^N \ell\big(y_i f(\mathbf{x}_i)\big), \\
# L_{\text{true}}(f) &= \mathbb{E}\big[\ell\big(y f(\mathbf{x})\big)\big].
# \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# We care about the true risk, but can compute only the training risk. The perceptron makes that small
# and considers nothing else. This is **empirical risk minimization**.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict.** We train a perceptron twelve times on the same 30 points, shuffled differently each
# time. How many different lines do we get?
#
# <details><summary>Answer</summary>
#
# Almost as many as there are runs: ten, here. The perceptron stops at the first line that makes no mistake, and
# the order decides which line that is.
#
# </details>

# %%
X, y = datasets.blobs(30, seed=3)
orders = [np.random.RandomState(seed).permutation(30) for seed in range(12)]
shuffled = [Perceptron().fit(X[order], y[order]) for order in orders]
assert all(model.score(X, y) == 1 for model in shuffled)  # guard
assert len({tuple(model.w_.round(6)) for model in shuffled}) == 10  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the twelve runs' lines
ax = plots.points(X, y, title="Twelve runs, ten lines, no training mistake")
for model in shuffled:
    plots.line(model.w_, model.b_, ax, width=1.2, opacity=0.6)

# %% [markdown] slideshow={"slide_type": "-"}
# Each line is a **separator**: it puts every training point on its correct side. Which would you trust?

# %% [markdown]
# The training risk under the 0/1 loss is zero for all of them, so it cannot tell them apart. Yet some lines
# almost touch a point, and a second measurement of that same point could fall on the other side.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What we assume about the next example
#
# Training data can speak about new data only if the two are related. So we make the
# **same-distribution assumption**: all examples, training and new, are drawn independently from one
# distribution (i.i.d.). New points then tend to land near old ones, but not exactly on them.
#
# We test one perceptron on fresh points from the same two clouds. Then we break the assumption: the
# sensor for $x_1$ drifts, and reads 1.5 too high.

# %%
perceptron = Perceptron().fit(X, y)
X_new, y_new = datasets.blobs(20_000, seed=100)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the line over the fresh points, before and after the drift
tests = {"Same distribution": X_new, "After the drift": X_new + np.array([1.5, 0])}
window = plots.Limits((-3, 4.2), (-3, 3))

for ax, (name, X_test) in zip(plots.panels(2, 4), tests.items(), strict=True):
    title = f"{name}: {1 - perceptron.score(X_test, y_new):.1%} wrong"
    plots.boundary(perceptron, X_test[:200], y_new[:200], ax, title=title, margin=None, limits=window)

# %% [markdown] slideshow={"slide_type": "-"}
# The line is the same in both panels. On the right, much of the orange cloud has crossed it.

# %% [markdown]
# Nothing in the training set could have warned us. From here on we keep the assumption, and guard against
# the ordinary scatter on the left. (Each panel shows 200 of the 20,000 test points.)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Which separators survive noise?
#
# The **margin distance** $\rho$ of a separator is its distance to the nearest training point. The **margin**
# itself is the empty band that reaches $\rho$ to each side of the line, so its **width** is $2\rho$.

# %% [markdown]
# Unlike lecture 01, we measure $\rho$ in the original plane, without absorbing the bias. We get
# the separator with the widest band from `LinearSVM(C=float("inf"))`. [Lecture 03](03_linear_svm.ipynb) explains how it works.

# %% [markdown] slideshow={"slide_type": "-"}
# The next lab compares our perceptron with the widest separator. Each point gets 40 copies, moved at random by
# at most the distance *noise*. A copy that crosses the line is a **flip**. The lines stay fixed.

# %% [markdown] slideshow={"slide_type": "fragment", "answer": "later"}
# **Predict.** The two lines have $\rho = 0.14$ and $\rho = 0.64$. How much noise can each line take before a flip
# becomes possible?
#
# <details><summary>Answer</summary>
#
# Exactly its $\rho$. A point must reach the line to flip, and no point is nearer to it than $\rho$.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.shake_the_points()

# %% [markdown]
# At noise 0.60, the perceptron's line cuts through the copies of its nearest points, while the widest
# separator misses them all. Try these:
#
# 1. Set the noise to 0.13, then step through the seeds. Neither line ever has a flip.
# 2. Do the same at 0.63. The perceptron has flips for every seed, and the widest separator for none.
# 3. Go to 1.20. Both lines now have flips, the widest one fewer. Beyond $\rho$, there is no
#    guarantee.
#
# A margin distance is not large or small by itself. Measure the features in millimeters instead of centimeters, and
# $\rho$ grows tenfold, but so do the noise and the spread of the data. Section 5 shows that what counts is $\rho$ compared with the data's radius.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Testing on fresh points
#
# Shaken copies only imitate new data, and one training set could be luck. So we draw 200 small
# training sets, fit both kinds of line to each, and test them on the fresh points. Both lines get the same training sets, so we compare them set by set.

# %%
samples = [datasets.blobs(10, seed=seed) for seed in range(200, 400)]


def errors(model):  # .score is the share of correct predictions, not f
    return np.array([1 - model.fit(*sample).score(X_new, y_new) for sample in samples])


narrow, wide = errors(Perceptron()), errors(LinearSVM(C=float("inf")))
difference = narrow - wide  # one for each training set

# %% slideshow={"slide_type": "fragment"} tags=["hide-input"]
# Print the mean errors, and their paired difference
standard_error = difference.std(ddof=1) / np.sqrt(len(difference))
print(f"mean test error, 10 training points: perceptron {narrow.mean():.2%}, widest {wide.mean():.2%}")
print(f"mean difference: {difference.mean():.2%}, with a standard error of {standard_error:.2%}")
print(f"the widest separator wins on {np.sum(wide < narrow)} of 200 training sets")
assert difference.mean() > 3 * standard_error  # guard
assert wide.mean() < narrow.mean() / 2 and np.sum(wide < narrow) == 123  # guard
assert np.allclose([narrow.mean(), wide.mean()], [0.023, 0.007], atol=0.0005)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The widest separator does not win every time, but on these clouds it makes less than half as many
# mistakes on average.

# %% [markdown]
# The *standard error* is lecture 01's $\sigma/\sqrt N$, here for the mean of 200 differences. The mean difference is several
# times as large, so it is not luck. To search for the widest separator, we need the margin as a formula.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The margin's width is $2/\lVert\mathbf{w}\rVert$
#
# Multiply $\mathbf{w}$ and $b$ by the same positive number. Every score changes, but the line $f = 0$
# stays where it is. So we are free to choose a convenient scale: make the nearest point score
# exactly $\pm1$, so that
#
# $$\min_i\; y_i f(\mathbf{x}_i) = 1.$$
#
# The margin's edges are then the lines $f = -1$ and $f = +1$. How far apart are they?

# %% [markdown]
# With more features the edges are planes, and the argument is the same. Our picture uses **the four points**,
# a tiny set that we will keep using: $(-1, 0)$ and $(0, 1)$ against $(4, 4)$ and $(2, 3)$. The line has
# $\mathbf{w} = (\tfrac12, \tfrac12)$ and $b = -\tfrac32$.

# %%
X4, y4 = datasets.four_points()
w, b = np.array([0.5, 0.5]), -1.5
x_minus, x_plus = np.array([1.5, -0.5]), np.array([0.75, 4.25])  # one point on each edge
u = w / norm(w)

# %% [markdown] slideshow={"slide_type": "slide"}
# Here is a separator of four points. Take any point $\mathbf{x}_-$ on one edge and any point $\mathbf{x}_+$ on the other.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the arrow from one edge to the other, and its part along w
foot = x_minus + (u @ (x_plus - x_minus)) * u  # the tip of the green arrow

ax = plots.boundary(lambda X: X @ w + b, X4, y4, limits=plots.Limits((-2, 6), (-1.5, 5)))
for end, color in ((x_plus, plots.PURPLE), (foot, plots.GREEN)):
    ax.annotate("", end, x_minus, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 2.2})
ax.plot(*np.transpose([x_minus, x_plus]), ".", color=plots.INK, markersize=9)
ax.text(0.95, -0.85, r"$\mathbf{x}_-$", size=12)
ax.text(0.9, 4.35, r"$\mathbf{x}_+$", size=12)
ax.text(1.05, 1.4, r"$\mathbf{x}_+ - \mathbf{x}_-$", ha="right", size=10)
ax.text(3.65, 1.6, "width,\nalong w", color=plots.GREEN, weight="bold")
ax.set_title("Only the part along w crosses the band");

# %% [markdown]
# The purple arrow $\mathbf{x}_+ - \mathbf{x}_-$ crosses the band at a slant, so it is too long. We
# want only its part at right angles to the edges: the green arrow, which points along
# $\mathbf{w}$. This part is called a **projection**.

# %% [markdown] slideshow={"slide_type": "slide"}
# The width is the dot product of $\mathbf{x}_+ - \mathbf{x}_-$ with the unit vector
# $\mathbf{u} = \mathbf{w}/\lVert\mathbf{w}\rVert$. Each point lies on its edge, so
# $\mathbf{w}\cdot\mathbf{x}_+ + b = 1$ and $\mathbf{w}\cdot\mathbf{x}_- + b = -1$. Subtract, and the bias cancels:
#
# $$\mathbf{w}\cdot(\mathbf{x}_+ - \mathbf{x}_-) = 2.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Divide by $\lVert\mathbf{w}\rVert$:
#
# $$\text{width} = \mathbf{u}\cdot(\mathbf{x}_+ - \mathbf{x}_-) = \frac{2}{\lVert\mathbf{w}\rVert},
# \qquad \rho = \frac{1}{\lVert\mathbf{w}\rVert}.$$
#
# On this scale, **a wide margin means small weights.**

# %% [markdown]
# In the code, `norm` is `np.linalg.norm`, a vector's length. To check the formula, we also search along one edge for the point nearest to $\mathbf{x}_-$.

# %%
edge = x_plus + np.outer(np.linspace(-5, 5, 100_001), [1, -1])  # points with f = +1
widths = 2 / norm(w), u @ (x_plus - x_minus), norm(edge - x_minus, axis=1).min()
print("formula {:.4f}, projection {:.4f}, search {:.4f}".format(*widths))
assert np.allclose(widths, 2 * np.sqrt(2)) and np.allclose(edge @ w + b, 1)  # guard

# %% [markdown]
# On any other scale, use lecture 01's signed distance $f(\mathbf{x})/\lVert\mathbf{w}\rVert$. The margin distance of a separator is always
#
# $$\rho = \min_i \frac{y_i f(\mathbf{x}_i)}{\lVert\mathbf{w}\rVert}.$$

# %%
def rho(model, X, y):
    return np.min(y * model.decision_function(X)) / norm(model.w_)


widest = LinearSVM(C=float("inf")).fit(X, y)
print(f"perceptron: ρ = {rho(perceptron, X, y):.3f}, 1/‖w‖ = {1 / norm(perceptron.w_):.3f}")
print(f"widest:     ρ = {rho(widest, X, y):.3f}, 1/‖w‖ = {1 / norm(widest.w_):.3f}")
assert np.isclose(rho(widest, X, y), 1 / norm(widest.w_)) and len(widest.support_) == 3  # guard
assert [round(rho(model, X, y), 2) for model in (perceptron, widest)] == [0.14, 0.64]  # guard

# %% [markdown]
# These are the lab's two values of $\rho$. The shortcut $1/\lVert\mathbf{w}\rVert$ fails for the perceptron,
# because its nearest point does not score $\pm1$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The widest empty band
#
# From here on, the margin means the band between $f = -1$ and $f = +1$, on whatever scale. Its width is
# always $2/\lVert\mathbf{w}\rVert$, but it need no longer be empty: with short weights, points lie inside it. The lab counts them as *swallowed*.

# %% [markdown]
# Find the widest empty band yourself. *Angle* turns the line and *offset* slides it. *Margin ρ* is the
# distance you are trying for: it rescales $\mathbf{w}$ and $b$ to put each edge that far from the line.

# %% [markdown] slideshow={"slide_type": "-", "answer": "later"}
# **Predict.** When the band can grow no further and stay empty, how many of the 30 points will touch it?
#
# <details><summary>Answer</summary>
#
# Usually two or three, and at least one of each class. If only one edge touched, you could slide away from it
# and widen again. Here it is three.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.widen_the_margin()

# %% [markdown]
# The right panel shows each point's signed distance from your line. Turning the line opens or closes
# the gap between the classes there. Try these:
#
# 1. Move only the margin slider. The line stays put, and $\lVert\mathbf{w}\rVert$ falls as the band
#    grows. At this angle and offset, the band is empty up to $\rho = 0.17$.
# 2. Turn to open the gap, center the line with the offset, and widen. Can you make an empty band wider than 1.20?
# 3. Show the optimum, of width 1.27. Angle 50, offset −0.20 and $\rho = 0.63$ almost match it. Now go to
#    0.64. The three points that held the band in place are now inside it, and no angle or offset will empty it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Small weights limit the effect of noise
#
# A model that predicts a number, as in **regression**, has no sides and no band. Do small weights
# still help?
#
# Suppose that two thermometers in one room read $x_1$ and $x_2$, and they agreed on every training example.
# These two models of the temperature then fit equally well, since both return $x_1$ whenever $x_1 = x_2$:
#
# $$f_{\text{small}} = 0.5\,x_1 + 0.5\,x_2, \qquad f_{\text{large}} = 20.5\,x_1 - 19.5\,x_2.$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict.** Tomorrow the first thermometer reads 0.1 degrees too high. How wrong is each model?
#
# <details><summary>Answer</summary>
#
# By $0.5 \times 0.1 = 0.05$ degrees and by $20.5 \times 0.1 = 2.05$ degrees.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw both models' predictions from the same noisy readings
temperature = np.linspace(15, 25, 60)
dx = np.random.RandomState(0).normal(0, 0.1, (60, 2))  # each thermometer's error
w_small, w_large = np.array([0.5, 0.5]), np.array([20.5, -19.5])

for ax, weights in zip(plots.panels(2, 3.8, 3), (w_small, w_large), strict=True):
    ax.plot(temperature, (temperature[:, None] + dx) @ weights, ".", color=plots.GREEN)
    ax.set(xlabel="true temperature", ylabel="prediction", ylim=(8, 32), title=f"‖w‖ = {norm(weights):.1f}")

# %% [markdown] slideshow={"slide_type": "-"}
# Both models received the same slightly noisy readings. On the right, a tiny change of input makes a
# large change of output. That model is very **sensitive** to noise.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A bound on the effect of noise
#
# To bound a model's sensitivity, move the input by $\Delta\mathbf{x}$. The score changes by
#
# $$\begin{aligned}
# \Delta f &= \big(\mathbf{w}\cdot(\mathbf{x} + \Delta\mathbf{x}) + b\big) - \big(\mathbf{w}\cdot\mathbf{x} + b\big) \\
# &= \mathbf{w}\cdot\Delta\mathbf{x} = \lVert\mathbf{w}\rVert\,\lVert\Delta\mathbf{x}\rVert\cos\theta,
# \end{aligned}$$
#
# where $\theta$ is the angle between the two vectors. A cosine lies between −1 and 1, so a dot product
# is never larger in size than the product of the lengths. This is the **Cauchy–Schwarz inequality**,
# and here it says
#
# $$\lvert\Delta f\rvert \le \lVert\mathbf{w}\rVert\,\lVert\Delta\mathbf{x}\rVert.$$

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the change of score for 400 random moves, beside the bound
dx = np.random.RandomState(1).normal(0, 0.1, (400, 2))
size, change = norm(dx, axis=1), np.abs(dx @ w_large)
assert np.all(change <= norm(w_large) * size)  # guard

(ax,) = plots.panels(1, 5.2, 3.2)
ax.plot(size, change, ".", color=plots.GREEN, markersize=4, label="400 random moves")
ax.axline((0, 0), slope=norm(w_large), color=plots.INK, linewidth=1.2, label="‖w‖ ‖Δx‖")
ax.set(xlabel="‖Δx‖", ylabel="|Δf|", title="No move exceeds the bound")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# No dot lies above the line, and moves parallel to $\mathbf{w}$ reach it. So $\lVert\mathbf{w}\rVert$
# is the most by which the model can amplify noise.

# %% [markdown]
# The bias plays no part, since it cancels in $\Delta f$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Regularization
#
# The argument never used a label, so it serves regression and classification alike. A point with
# $yf \ge 1$ flips only if its score changes by at least 1, and that takes
# $\lVert\Delta\mathbf{x}\rVert \ge 1/\lVert\mathbf{w}\rVert$. We have found the margin distance again.
#
# Preferring a simpler or less sensitive model, even if it fits the training set less well, is called **regularization**. Here, that means
# preferring a small $\lVert\mathbf{w}\rVert$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Structural risk minimization
#
# For a model chosen before we see the data, the training risk tends to the true risk as $N$ grows. But
# we choose our model *because* it does well on the training set, and part of that success is luck.
#
# The difference $L_{\text{true}} - L_{\text{train}}$ is the **generalization gap**. A large gap is the mark of
# *overfitting*. We will measure how much luck can do, and see that small weights limit it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Learning from pure noise
#
# We draw points of length $R = 1$, with 50 features, and label them by flipping a coin. There is nothing to learn, so any success is luck.
#
# The learner is a simple one, with no bias: point $\mathbf{w}$ along $\sum_i y_i\mathbf{x}_i$, and give it a fixed length $B$.

# %%
def sphere(N, signal, seed):
    random = np.random.RandomState(seed)
    X, y = random.normal(size=(N, 50)), random.choice([-1, 1], N)
    X[:, 0] += signal * y  # with signal = 0, the labels have nothing to do with the points
    return X / norm(X, axis=1, keepdims=True), y


def learn(X, y, B):
    return B * (y @ X) / norm(y @ X)

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict.** We train on 50 points. What share of them will the learner get
# wrong? And what share of fresh points?
#
# <details><summary>Answer</summary>
#
# Only about 15% of the training points, but half of the fresh ones. Each training point is a term of
# the sum, so it pulls $\mathbf{w}$ toward its own label. A fresh point has had no effect on $\mathbf{w}$.
#
# </details>

# %% tags=["hide-input"]
# Print the error rates on training points and on 20,000 fresh points, over 30 runs
X_fresh, y_fresh = sphere(20_000, signal=0, seed=999)  # their mean loss stands in for the true risk
errors_on = {"training": [], "fresh": []}
for seed in range(30):
    X_coin, y_coin = sphere(50, signal=0, seed=seed)
    w_coin = learn(X_coin, y_coin, B=1)
    errors_on["training"].append(losses.zero_one(X_coin @ w_coin, y_coin).mean())
    errors_on["fresh"].append(losses.zero_one(X_fresh @ w_coin, y_fresh).mean())
for name, rates in errors_on.items():
    print(f"{name} points: {np.mean(rates):.0%} wrong, mean of 30 runs")
assert np.allclose(np.mean(list(errors_on.values()), axis=1), [0.15, 0.5], atol=0.005)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How much luck can do
#
# Measure success by the mean of $yf$. On fresh coin flips it is 0. On the training set, write $\mathbf{s} = \sum_i y_i\mathbf{x}_i$. For any weights with $\lVert\mathbf{w}\rVert \le B$, Cauchy–Schwarz gives
#
# $$\frac1N\sum_i y_i\,\mathbf{w}\cdot\mathbf{x}_i = \frac{\mathbf{w}\cdot\mathbf{s}}{N} \le \frac{B\,\lVert\mathbf{s}\rVert}{N}.$$
#
# Our learner reaches this limit, because its $\mathbf{w}$ is parallel to $\mathbf{s}$. So how long is $\mathbf{s}$?

# %% [markdown] slideshow={"slide_type": "slide"}
# The squared length of $\mathbf{s}$ is $\sum_i\sum_j y_iy_j\,\mathbf{x}_i\cdot\mathbf{x}_j$. For $i \ne j$, the product $y_iy_j$ is as often $+1$ as $-1$, so those terms average to zero. The $N$ terms with $i = j$ remain:
#
# $$\mathbb{E}\,\lVert\mathbf{s}\rVert^2 = \sum_i \lVert\mathbf{x}_i\rVert^2 \le NR^2.$$
#
# So on average $\lVert\mathbf{s}\rVert$ is at most $R\sqrt N$, and luck adds at most $B \cdot R\sqrt N/N = RB/\sqrt N$ to the mean $yf$.

# %% [markdown]
# Going from $\lVert\mathbf{s}\rVert^2$ to $\lVert\mathbf{s}\rVert$ uses the fact that a mean is never above the square root of the mean square. The average luck of the luckiest model in a family is called the family's **Rademacher complexity**. We measure it for $B = 1$.

# %%
for N in (50, 200, 800):
    coin_flips = [sphere(N, signal=0, seed=seed) for seed in range(100)]
    luck = np.mean([np.mean(labels * (rows @ learn(rows, labels, B=1))) for rows, labels in coin_flips])
    print(f"N = {N:3}: mean y·f = {luck:.3f}, RB/√N = {1 / np.sqrt(N):.3f}")
    assert np.isclose(luck, 1 / np.sqrt(N), rtol=0.03)  # guard

# %% [markdown]
# The two agree, up to the scatter of 100 runs. Four times the data halves the luck.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The ramp loss
#
# To carry this from scores to risks, we need a loss that changes no faster than the score, which rules out the 0/1 loss. It must also stay between 0 and 1, so that no single example can dominate the mean. So we cap the hinge loss at 1, which gives the **ramp loss**, $\min(1, \max(0, 1 - yf))$.

# %%
def ramp(scores, y):
    return np.minimum(1, losses.hinge(scores, y))

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the ramp loss between the 0/1 loss and the hinge loss
yf = np.linspace(-1.5, 2, 701)
(ax,) = plots.panels(1, 5.2, 2.7)
ax.plot(yf, ramp(yf, 1), color=plots.PURPLE, linewidth=6, alpha=0.45, label="ramp")
ax.plot(yf, losses.hinge(yf, 1), "--", color=plots.GREEN, label="hinge")
ax.plot(yf, losses.zero_one(yf, 1), ":", color=plots.INK, label="0/1")
ax.set(xlabel="y·f", ylabel="loss", title="0/1 ≤ ramp ≤ hinge")
ax.legend();

# %% [markdown]
# The ramp is never below the 0/1 loss, and never above the hinge loss. We will use both facts.
#
# ### A bound on the gap
#
# A theorem says that a family of models which cannot fit coin flips cannot overfit real labels by much either. We state it here, and
# [lecture 13](13_why_it_generalizes.ipynb) gives the proof. It is also in Mohri, Rostamizadeh and Talwalkar, *Foundations of Machine Learning*,
# second edition, chapter 5.

# %% [markdown] slideshow={"slide_type": "slide"}
# > **The Rademacher margin bound.** Let the $N$ examples be drawn independently from one distribution, in which always
# > $\lVert\mathbf{x}\rVert \le R$. Before seeing them, fix a limit $B$ on the weights and a chance of
# > failure $p$. With probability at least $1 - p$ over the training set, every model
# > $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x}$ with $\lVert\mathbf{w}\rVert \le B$ satisfies, under
# > the ramp loss,
# >
# > $$L_{\text{true}}(f) \le L_{\text{train}}(f) + \frac{2RB}{\sqrt N} + \sqrt{\frac{\ln(1/p)}{2N}}.$$
#
# Together, the last two terms are the **complexity term**. It shrinks with $N$ and *grows* with $B$.

# %% [markdown]
# Its first part is twice the luck that we just derived. Its second part allows for a training set that happens to be unrepresentative. With $p = 0.05$, the inequality holds for at least 95% of the training sets that we might draw.

# %% [markdown] slideshow={"slide_type": "slide"}
# Because the bound covers *every* such model at once, it covers the one that training picks. The true error rate
# is at most the true ramp risk, and the training ramp risk is at most the mean hinge loss. So
#
# $$\begin{aligned}
# \text{true error rate} \le {} & \text{mean training hinge loss} \\
# & + \text{complexity term}.
# \end{aligned}$$
#
# The number of features does not appear. What counts is $RB$. A margin distance $\rho$ takes weights of length
# $1/\rho$, so $RB$ is $R/\rho$, the ratio in the perceptron's mistake bound. **A margin is wide or narrow only compared with the data's radius.**

# %%
def complexity(N, B, R=1, p=0.05):
    return 2 * R * B / np.sqrt(N) + np.sqrt(np.log(1 / p) / (2 * N))


print(f"N = 10,000 and B = 4: {complexity(10_000, 4):.3f}")
assert round(complexity(10_000, 4), 3) == 0.092  # guard

# %% [markdown]
# For example, fix $B = 4$ and train on 10,000 examples with $R = 1$. If the mean hinge loss comes out as 0.05, the bound
# puts the true error rate at no more than $0.05 + 0.092$, or about 14%.
#
# Three details are easy to get wrong.
#
# **The limit comes first.** You may not train, read off $\lVert\mathbf{w}\rVert$ and call it $B$, because that $B$ depends on the data. You
# may fix a list of, say, 20 limits, and use $p/20$ for each. The chance that any of the 20 bounds fails is then at
# most $20 \cdot p/20 = p$, so you may pick among them afterward.
#
# **There is no bias in the statement.** To cover one, absorb it as in lecture 01. Then $R$ bounds the
# length of $(\mathbf{x}, 1)$, and $B$ that of $(\mathbf{w}, b)$.
#
# **Shrinking the weights is not free.** Dividing $\mathbf{w}$ by 1,000 changes no prediction, and fits
# under a far smaller $B$. But the scores collapse toward zero, so the training ramp loss rises toward 1.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Measuring the gap
#
# We return to the coin flips, and measure our simple learner's gap under the ramp loss, for several $N$ and $B$.
#
# If the gap follows $RB/\sqrt N$, doubling $B$ will double it, and four times the data will halve it.

# %% tags=["hide-input"]
# Measure the gap, fresh ramp loss minus training ramp loss, as a mean of 30 runs
sizes, limits = np.array([50, 200, 800, 3200]), np.array([1, 2, 4])


def gaps(X, y):
    weights = [learn(X, y, B) for B in limits]
    return [ramp(X_fresh @ w, y_fresh).mean() - ramp(X @ w, y).mean() for w in weights]


gap = np.array([np.mean([gaps(*sphere(N, 0, seed)) for seed in range(30)], axis=0) for N in sizes])

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the gap against N, and against RB / √N
left, right = plots.panels(2, 4.2, 3.4)
for B, measured, style in zip(limits, gap.T, ("o-", "s--", "^:"), strict=True):
    color = {1: plots.GREEN, 2: plots.PURPLE, 4: plots.RED}[B]
    left.loglog(sizes, measured, style, color=color, label=f"B = {B}")
    right.plot(B / np.sqrt(sizes), measured, style[0], color=color)
left.set(xlabel="training examples N", ylabel="gap, mean of 30 runs", title="Less with N, more with B")
left.set_xticks(sizes, sizes)
left.set_xticks([], minor=True)
right.axline((0, 0), slope=np.mean(gap / limits * np.sqrt(sizes)[:, None]), color=plots.GRAY, lw=1)
right.set(xlabel="RB / √N", ylabel="gap", title="The gap follows RB / √N")
plots.legend(left);

# %% tags=["hide-input"]
# Print how the gap changes with N and B, and how loose the bound is
slope = np.polyfit(np.log(sizes), np.log(gap), 1)[0].mean()  # of the lines on the left
doubling = np.mean(gap[:, 1:] / gap[:, :-1])
looseness = complexity(sizes[:, None], limits) / gap
print(f"gap ∝ N^{slope:.2f}; doubling B multiplies it by {doubling:.2f}")
print(f"the complexity term is {looseness.min():.1f} to {looseness.max():.1f} times the mean gap")
print(f"complexity term for N = 50 and B = 4: {complexity(50, 4):.2f}")
assert abs(slope + 0.5) < 0.1 and abs(doubling - 2) < 0.2 and 3.5 < looseness.min() < looseness.max() < 6.5  # guard

# %% [markdown]
# On the left, the lines fall with a slope near $-\tfrac12$ on logarithmic axes, as $1/\sqrt N$ does.

# %% [markdown] slideshow={"slide_type": "-"}
# On the right, all twelve measurements lie near one line through the origin. So here the gap grows roughly as $RB/\sqrt N$ does.

# %% [markdown] slideshow={"slide_type": "slide"}
# But the bound is **loose**, because it must hold for every distribution and nearly every training set. Even on pure noise, the complexity term is
# about four to six times the mean gap. For $N = 50$ and $B = 4$ it exceeds 1, the largest possible
# ramp loss, and so says nothing at all.
#
# Use the bound to learn *what* to keep small, and a test set to learn how good a model is.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Choosing the limit
#
# The limits $B_1 < B_2 < \dots$ define nested families of models, each containing the one before. A larger
# family can fit better, but has a larger complexity term.
#
# **Structural risk minimization** fits a model in each family, and chooses the one with the smallest *sum*
# of training risk and complexity term.
#
# We try it with our simple learner, on labels that do carry a signal.

# %%
X50, y50 = sphere(2000, signal=2, seed=0)
Bs = np.arange(1, 21)
training = np.array([ramp(X50 @ learn(X50, y50, B), y50).mean() for B in Bs])
term = complexity(2000, Bs, p=0.05 / len(Bs))  # 20 limits share the chance of failure
bound = training + term

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the training risk, the complexity term and their sum
(ax,) = plots.panels(1, 6.4, 3.4)
ax.plot(Bs, training, "--", color=plots.GREEN, label="training risk")
ax.plot(Bs, term, ":", color=plots.PURPLE, label="complexity term")
ax.plot(Bs, bound, color=plots.INK, label="their sum: the bound")
ax.plot(Bs[bound.argmin()], bound.min(), "o", color=plots.INK)
ax.set(xlabel="limit B on ‖w‖", ylabel="ramp loss", xticks=Bs[1::2], ylim=(0, 1.1))
ax.set_title(f"The bound is lowest at B = {Bs[bound.argmin()]}")
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# The sum turns upward once a larger $B$ saves less training risk than it adds to the complexity term.

# %% [markdown]
# The training risk alone would choose the largest $B$ on offer. This learner changes only its scale with $B$, so here the
# choice tightens the guarantee and leaves the predictions alone. In the next section, the same trade-off also changes the direction of the
# line.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. The regularized perceptron
#
# Since the bound's constants are too cautious, we keep only its form. Our **objective** $J$, the number that
# training minimizes, is a penalty on the weights plus the training loss:
#
# $$J(\mathbf{w}, b) = \frac{\lambda}{2}\lVert\mathbf{w}\rVert^2 +
# \sum_{i=1}^N \max\big(0,\, 1 - y_i f(\mathbf{x}_i)\big).$$
#
# The **regularization strength** $\lambda > 0$ is a hyperparameter. The first term widens the band, and
# the second penalizes points inside it or on the wrong side. The bias has no penalty, because it moves the band
# without changing its width.

# %% [markdown]
# We use the hinge loss, which unlike the ramp is convex, and the squared norm, whose gradient is simple.
# We sum the losses, as the perceptron's updates do; a mean would only rescale $\lambda$.
#
# The hinge term of example $i$ is flat where $y_i f(\mathbf{x}_i) > 1$. Elsewhere it equals
# $1 - y_i(\mathbf{w}\cdot\mathbf{x}_i + b)$, with gradient $-y_i\mathbf{x}_i$ in $\mathbf{w}$ and
# $-y_i$ in $b$.

# %% [markdown] slideshow={"slide_type": "slide"}
# In each epoch, we take one step of size $\eta$ down each of the $N + 1$ terms of $J$. Stepping *against*
# a hinge term's gradient gives the margin perceptron's update, with $m = 1$:
#
# $$\text{if } y_i f(\mathbf{x}_i) \le m: \qquad \begin{aligned}
# \mathbf{w} &\leftarrow \mathbf{w} + \eta\,y_i\mathbf{x}_i, \\
# b &\leftarrow b + \eta\,y_i.
# \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The penalty has gradient $\lambda\mathbf{w}$. So once, at the end of the epoch,
#
# $$\mathbf{w} \leftarrow \mathbf{w} - \eta\lambda\mathbf{w} = (1 - \eta\lambda)\,\mathbf{w}.$$
#
# This shrinking is called **weight decay**, and it is all that the **regularized perceptron** adds.

# %% [markdown]
# In the code of lecture 01, section 5, it is the line under `if lam > 0`. The argument `margin` there is the
# score margin $m$, not the distance $\rho$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What each part does
#
# **Predict.** In lecture 01, $m = 1$ alone was sure to reach a share of the best margin distance, but that guarantee stopped short of a half.
# Will decay alone, with $m = 0$, find the widest band?
#
# <details><summary>Answer</summary>
#
# No. With $m = 0$ any positive $yf$ will do, so nothing resists the decay until a point is actually
# misclassified. The weights stay close to zero, and the line drifts. Short weights mean a wide margin
# only while something holds the scores at 1.
#
# </details>

# %%
models = {
    "Classic": Perceptron(eta=0.01),
    "m = 1": Perceptron(eta=0.01, margin=1, max_epochs=5000),
    "λ = 0.1": Perceptron(eta=0.01, lam=0.1, max_epochs=5000),
    "m = 1, λ = 0.1": Perceptron(eta=0.01, margin=1, lam=0.1, max_epochs=5000),
}
for model in models.values():
    model.fit(X4, y4)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the four runs
for ax, (name, model) in zip(plots.panels(4, 2.4, 2.8), models.items(), strict=True):
    title = f"{name}\nρ = {rho(model, X4, y4):.2f}, ‖w‖ = {norm(model.w_):.2f}"
    plots.boundary(model, X4, y4, ax, margin=model.margin, title=title, legend=False)
assert np.allclose([rho(model, X4, y4) for model in models.values()], [1, 0.98, 0.47, 1.31], atol=0.005)  # guard

# %% [markdown]
# On the four points, the first two runs stop at their first clean epoch, and decay alone ends with a poor
# margin. Here $m = 1$ does no better than the classic perceptron. That does not contradict lecture 01, whose guarantee is
# only a lower bound, and is measured with the bias absorbed.

# %% [markdown] slideshow={"slide_type": "-"}
# Of these four runs, only the one with both $m = 1$ and decay turns its band, dashed, to fill the space between the classes.

# %% [markdown]
# We check that run against the widest separator, and then watch how it got there.

# %% tags=["hide-input"]
# Print the regularized perceptron beside the widest separator
best = LinearSVM(C=float("inf")).fit(X4, y4)
for name, model in (("regularized", models["m = 1, λ = 0.1"]), ("widest", best)):
    print(f"{name:12} w = {model.w_.round(2)}, b = {model.b_:.2f}, ρ = {rho(model, X4, y4):.2f}")
    assert np.allclose([*model.w_, model.b_], [0.5, 0.5, -1.5], atol=0.07)  # guard

# %% [markdown]
# ### Approaching the optimum

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the margin distance after each epoch, for two learning rates
for ax, eta, epochs in zip(plots.panels(2, 4.2, 3), (0.1, 0.01), (500, 5000), strict=True):
    run = solvers.perceptron(X4, y4, eta=eta, margin=1, lam=0.1, max_epochs=epochs)
    ends = [step for step in run.history if step.row is None]  # one for each epoch
    margins = [np.min(y4 * (X4 @ step.w + step.b)) / norm(step.w) for step in ends]
    ax.plot(margins, color=plots.GREEN, linewidth=0.8, label="regularized")
    ax.axhline(np.sqrt(2), color=plots.INK, linestyle="--", linewidth=1, label="widest")
    ax.set(xlabel="epoch", ylabel="margin distance ρ", ylim=(0.5, 1.5), title=f"η = {eta}")
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# The margin distance climbs, then jitters. A smaller $\eta$ hovers closer to the optimum, but needs more epochs.

# %% [markdown]
# The jitter arises because decay shrinks $\mathbf{w}$ but not $b$, so the band widens and slides
# until a point lies inside it. That point's update moves the line abruptly, and the cycle starts again. A run
# may end on a dip, as ours did at 1.31. The dips persist because $\eta$ is constant. Lecture 03 lets the steps shrink.
#
# The optimum of $J$ is the widest separator only when the data is separable and $\lambda$ is small
# enough. A large $\lambda$ lets points into the margin on purpose (problem 5).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Model card
#
# | The regularized perceptron | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$, and its sign as the class |
# | Evaluation | $\tfrac\lambda2\lVert\mathbf{w}\rVert^2 + \sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ |
# | Optimization | An update whenever $yf \le 1$, and weight decay after each epoch |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# The training error cannot choose among separators. The margin can: no training point flips
# under a move shorter than $\rho$.
#
# The margin, the band between $f = -1$ and $f = +1$, has width $2/\lVert\mathbf{w}\rVert$.
#
# Since $\lvert\Delta f\rvert \le \lVert\mathbf{w}\rVert\,\lVert\Delta\mathbf{x}\rVert$, small weights
# limit the effect of noise, in regression too.

# %% [markdown] slideshow={"slide_type": "fragment"}
# If new data comes from the same distribution, the true risk is very likely at most the training risk
# plus a complexity term that grows with $RB/\sqrt N$. Structural risk minimization minimizes that sum.
#
# The regularized perceptron uses two parts to approach the widest margin: the hinge loss holds each $yf$ up, while decay pulls
# the weights down.

# %% [markdown]
# ## Problems
#
# **1. Width and distance.** Let $\mathbf{w} = (3, 4)$ and $b = -5$. How wide is the band between $f = \pm1$? What is the
# shortest move that brings $\mathbf{x} = (3, 4)$ onto the line $f = 0$? Which answer changes if you
# double $\mathbf{w}$ and $b$?
#
# <details><summary>Hint</summary>
#
# The width depends only on $\lVert\mathbf{w}\rVert$ (section 3). The shortest move is perpendicular to the line, so find its length from the score, and its direction from $\mathbf{w}$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "The width, before doubling": 2 / 5,
    r"The move $(\Delta x_1, \Delta x_2)$, before doubling": (-12 / 5, -16 / 5),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# $\lVert\mathbf{w}\rVert = 5$, so the width is $2/5$. The score is $9 + 16 - 5 = 20$, so the distance
# is $20/5 = 4$. The shortest move goes against $\mathbf{w}$:
# $\Delta\mathbf{x} = -4\,(3, 4)/5 = (-2.4, -3.2)$. It ends at $(0.6, 0.8)$, where $f = 0$.
#
# Doubling halves the width to $1/5$. The line has not moved, so the shortest move is the same.
#
# </details>

# %% [markdown]
# **2. The widest band, proved.** Prove that no separator of the four points has a wider empty band than
# $\mathbf{w} = (\tfrac12, \tfrac12)$, $b = -\tfrac32$.
#
# <details><summary>Hint</summary>
#
# If the band is empty, how much must the score change between the negative point $(0, 1)$ and the positive point $(2, 3)$? Apply Cauchy–Schwarz (section 4) to the move from one to the other.
#
# </details>
#
# <details><summary>Solution</summary>
#
# Scale any separator so that $\min_i y_i f(\mathbf{x}_i) = 1$. Then $f(0, 1) \le -1$ and
# $f(2, 3) \ge 1$, so $\Delta f \ge 2$ over the move $\Delta\mathbf{x} = (2, 2)$, of length $2\sqrt2$.
# Hence $2 \le \lVert\mathbf{w}\rVert \cdot 2\sqrt2$, and the width $2/\lVert\mathbf{w}\rVert$ is at most
# $2\sqrt2$.
#
# The given line scores $-2$ and $-1$ on $(-1, 0)$ and $(0, 1)$, and $\tfrac52$ and $1$ on $(4, 4)$ and
# $(2, 3)$. So its band is empty, and its width $2/\sqrt{1/2} = 2\sqrt2$ reaches the limit.
#
# </details>

# %% [markdown]
# **3. How much data?** Take $R = 3$, $B = 2$ and $p = 0.05$. How many examples bring the complexity term down to 0.1? A
# friend proposes to divide every feature by 10, so that $R$ falls to 0.3. Does that help?
#
# <details><summary>Hint</summary>
#
# Both parts of the complexity term in section 5 are a constant over $\sqrt N$, so take that factor out. For the friend's idea, ask what must happen to $\mathbf{w}$ if the scores are to stay the same.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({
    "$N$ in thousands, to three digits": (12 + np.sqrt(np.log(20) / 2)) ** 2 / 0.1**2 / 1000,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The complexity term is $\big(12 + \sqrt{\ln(20)/2}\big)/\sqrt N \approx 13.22/\sqrt N$. Setting it to 0.1
# gives $N \approx 132.2^2$, or about 17,500 examples.
#
# It does not help. To give the same scores, and so the same training risk, the weights must be 10 times
# as large. Then $B = 20$, and $RB$ is still 6. Only the margin *relative to the radius of the data* counts.
#
# </details>

# %% [markdown]
# **4. One epoch by hand.** Run one epoch of the regularized perceptron by hand, from $\mathbf{w} = \mathbf{0}$ and $b = 0$,
# with $\eta = 1$, $m = 1$ and $\lambda = 0.1$. Visit the negative points $(-1, 0)$ and $(0, 1)$, then the
# positive points $(4, 4)$ and $(2, 3)$. If you decayed $\mathbf{w}$ after every example instead, which
# objective would you be descending?
#
# <details><summary>Hint</summary>
#
# Keep a table of $yf$, $\mathbf{w}$ and $b$, with a row for each point. Check in section 6 whether $yf = m$ causes an update, when the decay happens, and whether it touches $b$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({"$(w_1, w_2, b)$ when the epoch is complete": (9 / 2, 27 / 10, -1)})

# %% [markdown]
# <details><summary>Solution</summary>
#
# | Point | $yf$ | Update? | $\mathbf{w}$ after | $b$ after |
# |---|---|---|---|---|
# | $(-1, 0)$ | 0 | yes | $(1, 0)$ | −1 |
# | $(0, 1)$ | 1 | yes, since $1 \le m$ | $(1, -1)$ | −2 |
# | $(4, 4)$ | −2 | yes | $(5, 3)$ | −1 |
# | $(2, 3)$ | 18 | no | $(5, 3)$ | −1 |
#
# Decay by $1 - \eta\lambda = 0.9$ leaves $\mathbf{w} = (4.5, 2.7)$, and $b$ stays −1.
#
# Decay after every example takes $N$ steps on the penalty in each epoch. That descends
# $\tfrac{N\lambda}{2}\lVert\mathbf{w}\rVert^2$ plus the summed hinge loss: it regularizes $N = 4$ times
# as strongly.
#
# </details>

# %% [markdown]
# **5. Too much regularization.** There is one feature and there are two examples: $x = -1$ with $y = -1$, and $x = 1$ with
# $y = 1$. Take $b = 0$. Find the $w$ that minimizes $J$, for every $\lambda > 0$. When do the points
# lie inside the band?
#
# <details><summary>Hint</summary>
#
# Write $J$ from section 6 as a function of $w$ alone. It has a kink, so look at its slope on each side separately, and check that a zero of the slope lies on the side that you assumed.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({
    r"The best $w$ at $\lambda = 1$, then at $\lambda = 5$": (1, 2 / 5),
    r"The $\lambda$ at which the points enter the band": 2,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Both examples have $yf = w$, so $J = \tfrac\lambda2 w^2 + 2\max(0, 1 - w)$. For $w > 1$ the slope is
# $\lambda w > 0$, so the minimum is not there. For $w < 1$ the slope is $\lambda w - 2$, which is zero at
# $w = 2/\lambda$. That lies below 1 only if $\lambda > 2$. Otherwise $J$ falls all the way to the kink
# at $w = 1$. So $w = \min(1, 2/\lambda)$.
#
# Up to $\lambda = 2$ we get the widest empty band, of width 2. Beyond that, the width is $2/w = \lambda$
# and both points are inside the band, though still on their correct sides.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("02")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Next
#
# Divide $J$ by $\lambda$ and write $C = 1/\lambda$. The minimizer does not change, and the objective
# becomes
#
# $$\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_{i=1}^N \max\big(0,\, 1 - y_i f(\mathbf{x}_i)\big).$$
#
# This is the support vector machine. [Lecture 03](03_linear_svm.ipynb) solves it exactly, and shows what
# $C$ does when no line separates the data.

# %% [markdown]
# If you have not yet written a perceptron of your own, do [assignment 1](assignments/a1_perceptron.ipynb) first.
