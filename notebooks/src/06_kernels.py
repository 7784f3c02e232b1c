# %% [markdown] slideshow={"slide_type": "slide"}
# # 06 · Kernels
#
# Can we work in a space of billions of features without computing any of them?

# %% [markdown]
# **You will learn to** get inner products and distances in feature space from a kernel, read a Gram
# matrix, test whether a function is a kernel, build new kernels, say what $\gamma$ does, and explain why infinitely many features need do no harm.
#
# **Before you start,** read [lecture 05](05_feature_transforms.ipynb). Section 5 uses
# eigenvalues; if they are new to you, read section 6 of the [refresher](reference/refresher.ipynb). Section 9 uses the bound of
# [lecture 02](02_margin_and_regularization.ipynb). All the data here is synthetic.
#
# **Time:** about 1¾ hours, in two sittings: sections 1 to 5, and 6 to 9. The problems take another 50 minutes.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

from math import comb, factorial

import numpy as np
from scipy.integrate import quad
from scipy.spatial.distance import cdist
from sklearn.decomposition import KernelPCA

from course_lib import answer_box, datasets, features, kernels, labs, plots

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Inner products are enough
#
# A good feature map $\phi$ moves the points to where a plane can separate them. But lecture 05 found
# that it can take more features than we can store. A margin depends only on lengths and angles, and
# those might be cheaper than coordinates.
#
# Take two points $\mathbf{a}$ and $\mathbf{b}$. A squared length is a vector's dot product with itself, so
#
# $$
# \begin{aligned}
# \lVert\mathbf{a}-\mathbf{b}\rVert^2 &= (\mathbf{a}-\mathbf{b})\cdot(\mathbf{a}-\mathbf{b}) \\
# &= \mathbf{a}\cdot\mathbf{a} - 2\,\mathbf{a}\cdot\mathbf{b} + \mathbf{b}\cdot\mathbf{b}.
# \end{aligned}
# $$
#
# Three dot products give the distance.

# %%
a, b = np.array([1, 2]), np.array([3, -1])
print("from coordinates: ", np.sum((a - b) ** 2))
print("from dot products:", a @ a - 2 * a @ b + b @ b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Kernels
#
# The same holds after a transform. A **kernel** is a function that gives the inner product of two
# points, which is the dot product of their features, for some feature map $\phi$:
#
# $$k(\mathbf{a}, \mathbf{b}) = \phi(\mathbf{a})\cdot\phi(\mathbf{b}).$$
#
# Write $\delta$ for the distance between $\phi(\mathbf{a})$ and $\phi(\mathbf{b})$. The same expansion gives
#
# $$\delta^2(\mathbf{a}, \mathbf{b}) = k(\mathbf{a}, \mathbf{a}) - 2k(\mathbf{a}, \mathbf{b}) + k(\mathbf{b}, \mathbf{b}).$$
#
# Among feature vectors of equal length, a larger $k$ means a smaller $\delta$, so a kernel is often
# read as a similarity.

# %% [markdown]
# We have saved nothing yet. We need a way to compute $k$ without computing $\phi$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The kernel trick
#
# Lecture 05 found a kernel that we can compute without $\phi$. Expand $(\mathbf{a}\cdot\mathbf{b})^2$, and split each term into a part
# from $\mathbf{a}$ and a matching part from $\mathbf{b}$:
#
# $$
# \begin{aligned}
# (\mathbf{a}\cdot\mathbf{b})^2 &= (a_1b_1 + a_2b_2)^2 \\
# &= a_1^2\,b_1^2 + a_2^2\,b_2^2 + 2\,a_1a_2\,b_1b_2 \\
# &= (a_1^2,\ a_2^2,\ \sqrt2\,a_1a_2)\cdot(b_1^2,\ b_2^2,\ \sqrt2\,b_1b_2).
# \end{aligned}
# $$
#
# Getting an inner product in feature space straight from the inputs is called the **kernel trick**.

# %% [markdown]
# The features here are those of the quadratic map. The 2 in the last term is split into a $\sqrt2$ for each point. Notice the
# direction: we began with a cheap formula, and read the features off it.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** Do the same for $(1 + \mathbf{a}\cdot\mathbf{b})^2$ in the plane. How many features does it
# have, and what are they?
#
# <details><summary>Answer</summary>
#
# Six: the three of the quadratic map, a constant, and the two inputs, each times $\sqrt2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "fragment"}
# Adding 1 before squaring brings in the lower degrees:
#
# $$
# \begin{aligned}
# (1 + \mathbf{a}\cdot\mathbf{b})^2 &= 1 + 2\,\mathbf{a}\cdot\mathbf{b} + (\mathbf{a}\cdot\mathbf{b})^2 \\
# &= 1 + 2a_1b_1 + 2a_2b_2 \\
# &\qquad + a_1^2b_1^2 + a_2^2b_2^2 + 2\,a_1a_2\,b_1b_2.
# \end{aligned}
# $$

# %% [markdown]
# Six terms make six features:
#
# $$\phi(\mathbf{x}) = (1,\ \sqrt2\,x_1,\ \sqrt2\,x_2,\ x_1^2,\ x_2^2,\ \sqrt2\,x_1x_2).$$
#
# We check all pairs of 100 random points.

# %%
A = np.random.RandomState(0).normal(size=(100, 2))
Phi = np.column_stack([np.ones(100), np.sqrt(2) * A, features.quadratic(A)])
print("the features give the kernel:", np.allclose(Phi @ Phi.T, (1 + A @ A.T) ** 2))
assert np.allclose(Phi @ Phi.T, (1 + A @ A.T) ** 2)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What the trick saves
#
# With $d$ inputs, multiplying out $(1 + \mathbf{a}\cdot\mathbf{b})^p$ gives one feature for each of the
# $\binom{d+p}{p}$ monomials of degree at most $p$. Yet computing it takes $d$ multiplications and one
# power. Count the multiplications both ways for lecture 05's image, where $d = 784$.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Print the number of multiplications, both ways
for p in 2, 3, 4:
    print(f"p = {p}: {comb(784 + p, p):>14,} multiplications through the features, {784 + p - 1} through the kernel")

# %% [markdown] slideshow={"slide_type": "-"}
# Here each further degree makes the features over 100 times as costly. The kernel gives the
# same inner product for at most one more multiplication.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Gram matrices and distances
#
# For $N$ examples, collect every kernel value in the $N \times N$ **Gram matrix** $K$, with entries
# $K_{ij} = k(\mathbf{x}_i, \mathbf{x}_j)$. It gives all the distances in feature space:
#
# $$\delta^2_{ij} = K_{ii} - 2K_{ij} + K_{jj}.$$

# %% [markdown]
# In the library, `kernel(A, B)` compares each row of `A` with each row of `B`, so `kernel(X, X)` is $K$. The library's name for $(\mathbf{a}\cdot\mathbf{b})^2$ is `Polynomial(degree=2, gamma=1, coef0=0)`. Section 4 explains those arguments.

# %% [markdown] slideshow={"slide_type": "slide"}
# Try it with $(\mathbf{a}\cdot\mathbf{b})^2$ on XOR's corners, in the order $(0,0)$, $(0,1)$, $(1,0)$, $(1,1)$.

# %%
corners, xor = datasets.xor_gate()
square = kernels.Polynomial(degree=2, gamma=1, coef0=0)
K = square(corners, corners)

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw K, and the squared distances between the explicit features
Phi_xor = features.quadratic(corners)
delta2 = cdist(Phi_xor, Phi_xor, "sqeuclidean")
left, right = plots.panels(2, 3.4, 2.9)
plots.matrix(K, left, title="K for (a·b)²")
plots.matrix(delta2, right, title="δ², as in lecture 05");

# %% [markdown] slideshow={"slide_type": "-"}
# For corners 2 and 4, $\delta^2 = K_{22} - 2K_{24} + K_{44} = 1 - 2 + 4 = 3$.

# %% [markdown]
# Lecture 05 needed the features to fill in the table on the right. Now each entry follows from three entries of $K$. Try another pair.

# %%
assert all(np.isclose(K[i, i] - 2 * K[i, j] + K[j, j], delta2[i, j]) for i, j in np.ndindex(4, 4))  # guard

# %% [markdown]
# We can also go back from distances to inner products. Distances do not say where the origin is, so
# choose a point $\mathbf{o}$ and put the origin at $\phi(\mathbf{o})$. Then $k(\mathbf{a}, \mathbf{a})$
# is $\delta^2(\mathbf{a}, \mathbf{o})$, and solving the distance formula for $k$ gives
#
# $$k(\mathbf{a}, \mathbf{b}) = \tfrac12\left[\delta^2(\mathbf{a}, \mathbf{o}) + \delta^2(\mathbf{b}, \mathbf{o}) - \delta^2(\mathbf{a}, \mathbf{b})\right].$$
#
# Our $\phi$ already sends corner 1 to the origin, so choosing it returns $K$ exactly. For corners 2 and 4, $\tfrac12(1 + 4 - 3) = 1 = K_{24}$.

# %%
assert np.allclose((delta2[:, [0]] + delta2[[0], :] - delta2) / 2, K)  # guard

# %% [markdown]
# So a transform, a kernel and a distance are three descriptions of one geometry.
#
# $$
# \begin{array}{rcl}
# & \boxed{\text{transform } \phi} & \\
# \small\text{inner products} & \big\downarrow\ \big\uparrow & \small\text{factor } K \text{ (section 5)} \\
# & \boxed{\text{kernel } k} & \\
# \small\text{expand the square} & \big\downarrow\ \big\uparrow & \small\text{choose an origin} \\
# & \boxed{\text{distance } \delta} &
# \end{array}
# $$
#
# Each step down loses something that no margin depends on: first how the axes are turned,
# then where the origin lies. The steps up are not always possible, because not every formula for a similarity
# or a distance comes from a feature map. Section 5 says which ones do.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Distances are enough to classify
#
# Here is a first use. Give a new point the class whose mean, in feature space, is nearer. The mean
# of a class with members $\mathbf{x}_1, \dots, \mathbf{x}_n$ is $\frac1n\sum_i\phi(\mathbf{x}_i)$. We
# cannot afford to compute it, but we can expand the squared distance to it as before:
#
# $$
# \begin{aligned}
# &\Big\lVert\phi(\mathbf{x}) - \tfrac1n\sum_i\phi(\mathbf{x}_i)\Big\rVert^2 \\
# &= k(\mathbf{x}, \mathbf{x}) - \tfrac2n\sum_i k(\mathbf{x}, \mathbf{x}_i) + \tfrac1{n^2}\sum_{i,\,j} k(\mathbf{x}_i, \mathbf{x}_j).
# \end{aligned}
# $$

# %% [markdown] slideshow={"slide_type": "slide"}
# For a score, take the squared distance to the negative mean minus that to the positive mean. The
# term $k(\mathbf{x}, \mathbf{x})$ cancels.

# %% slideshow={"slide_type": "-", "code": true}
def nearest_mean(kernel, X, y):
    def to_mean(x, group):  # its squared distance, less k(x, x)
        return -2 * kernel(x, group).mean(axis=1) + kernel(group, group).mean()

    return lambda x: to_mean(x, X[y == -1]) - to_mean(x, X[y == 1])

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** One class is a ring around the other. Can the nearer mean tell them apart under the
# plain dot product? Under $(\mathbf{a}\cdot\mathbf{b})^2$?
#
# <details><summary>Answer</summary>
#
# In the plane, both means lie near the center, so it cannot. After the transform it can: the outer
# ring has a much larger mean of $x_1^2$ and of $x_2^2$.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the nearer mean's boundary on the rings, under both kernels
X_rings, y_rings = datasets.rings(200)
for kernel, name, ax in zip((kernels.Linear(), square), ("a·b", "(a·b)²"), plots.panels(2, 3.9, 3.0), strict=True):
    f = nearest_mean(kernel, X_rings, y_rings)
    plots.boundary(f, X_rings, y_rings, ax, margin=None, title=f"Nearer mean under {name}")

# %% [markdown] slideshow={"slide_type": "-"}
# The same code draws a line or a closed curve. The cost has moved from features to examples: $K$ has $N^2$ entries.

# %% [markdown]
# Any method that uses its data only through dot products can be given a kernel in this way.

# %%
lifted = features.quadratic(X_rings)  # guard
negative, positive = (np.sum((lifted - lifted[y_rings == sign].mean(axis=0)) ** 2, axis=1) for sign in (-1, 1))  # guard
assert np.allclose(nearest_mean(square, X_rings, y_rings)(X_rings), negative - positive)  # guard

# %% [markdown]
# ## 4. Six common choices
#
# Here are six formulas in use as kernels. Three are functions of the dot product, and three of the distance $r$.

# %% [markdown] slideshow={"slide_type": "slide"}
# | Name | $k(\mathbf{a}, \mathbf{b})$, with $r = \lVert\mathbf{a}-\mathbf{b}\rVert$ | Character |
# |---|---|---|
# | Linear | $\mathbf{a}\cdot\mathbf{b}$ | No transform |
# | Polynomial | $(\gamma\,\mathbf{a}\cdot\mathbf{b} + c)^p$, with $c \ge 0$ | Products of inputs |
# | Sigmoid | $\tanh(\gamma\,\mathbf{a}\cdot\mathbf{b} + c)$ | Shaped like an artificial neuron |
# | Radial basis function (RBF) | $\exp(-\gamma r^2)$ | A smooth bump |
# | Exponential | $\exp(-\gamma r)$ | A sharp peak |
# | Kernel with moderate decrease (KMOD) | $A\left[\exp\left(\gamma/(r^2 + \sigma^2)\right) - 1\right]$ | A long tail |
#
# The scale $\gamma$, the width $\sigma$ and the amplitude $A$
# are positive, the degree $p$ is a positive whole number, and $c$ is a constant (`coef0` in code).

# %% [markdown]
# To see the six, take points on a line. Fix one at 1, and slide the other, $x$.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the six functions
of_dot_product = {"linear": kernels.Linear(), "polynomial, p = 2, c = 1": kernels.Polynomial(2, gamma=1, coef0=1),
                  "sigmoid, c = 0": kernels.Sigmoid(gamma=1, coef0=0)}
of_distance = {"RBF": kernels.RBF(gamma=1), "exponential": kernels.Exponential(gamma=1),
               "KMOD, σ = 1, peak 1": kernels.KMOD(gamma=1, sigma=1, amplitude=1 / (np.e - 1))}
styles = [{"color": plots.GREEN, "ls": "-"}, {"color": plots.PURPLE, "ls": "--"}, {"color": plots.INK, "ls": ":"}]
left, middle, right = plots.panels(3, 3.3, 3.1)
for ax, family, start, end in (left, of_dot_product, -3, 4), (middle, of_distance, -2, 4), (right, of_distance, 1, 11):
    x = np.arange(start, end, 0.02)[:, None]
    for (name, kernel), style in zip(family.items(), styles, strict=True):
        ax.plot(x, kernel(x, [[1]]), label=name, **style)
    ax.set(xlabel="x", ylabel="k(1, x)")
left.set(title="Of the dot product, γ = 1", ylim=(-5, 5))
middle.set(title="Of the distance, γ = 1", ylim=(0, 1.5), yticks=[0, 0.5, 1])
right.set(title="Their tails, on a log scale", yscale="log", ylim=(1e-5, 1.5))
left.legend(loc="lower right")
middle.legend(loc="upper left");

# %% [markdown] slideshow={"slide_type": "-"}
# Each curve compares $x$ with the point 1. The functions of the distance peak at $x = 1$: nothing is as similar to a point as the point itself.

# %% [markdown]
# Far away the RBF fades fastest, and KMOD slowest, only like $1/r^2$. The functions of the dot product
# have no peak. All three have $k(1, 3) > k(1, 1)$, so "similarity" is only a loose name for them.
#
# Take care with scikit-learn's defaults. `SVC` uses $c = 0$ and `gamma="scale"`, which means
# $\gamma = 1/(d \cdot \operatorname{Var} X)$, the variance being over all entries of the training
# matrix. The kernel therefore changes with the data. On XOR's corners, half the entries are 0 and
# half are 1, so the variance is $\tfrac14$ and $\gamma = 2$. There, `SVC(kernel="poly", degree=2)` uses
# $(2\,\mathbf{a}\cdot\mathbf{b})^2$, four times the kernel that we expanded. This is why the course always
# writes $\gamma$ out.

# %%
assert 1 / (2 * corners.var()) == 2  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Which functions are kernels?
#
# We listed six formulas without showing that each has a feature map. Let us test one.
#
# **Predict.** Under the sigmoid with $\gamma = 1$ and $c = 0$, what is $\delta^2$ between the numbers 1
# and 2? Use $\tanh 1 \approx 0.76$, $\tanh 2 \approx 0.96$ and $\tanh 4 \approx 1$.
#
# <details><summary>Answer</summary>
#
# About $0.76 - 2 \cdot 0.96 + 1$, which is negative. No two vectors have a negative squared distance, so no feature map exists.
#
# </details>

# %%
K_sigmoid = kernels.Sigmoid(gamma=1, coef0=0)([[1], [2]], [[1], [2]])
print(f"δ² = {K_sigmoid[0, 0] - 2 * K_sigmoid[0, 1] + K_sigmoid[1, 1]:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **The sigmoid is not a kernel** in general, whatever libraries call it. Software will still train with it, but there is
# then no feature space in which to measure a margin. We need a test that catches every such function.
#
# A matrix is symmetric if $K_{ij} = K_{ji}$. It is **positive semidefinite** (PSD) if, in addition,
#
# $$\mathbf{q}^\top K\mathbf{q} = \sum_i\sum_j q_i q_j K_{ij} \ge 0 \quad\text{for every } \mathbf{q}.$$
#
# A function $k$ is PSD if its Gram matrix is PSD for *every* finite list of points.

# %% [markdown]
# The vector $\mathbf{q}$ holds one weight of either sign for each example. The $\top$ turns a column into a
# row, so the left side is `q @ K @ q`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every kernel is symmetric and PSD
#
# Suppose $k(\mathbf{a}, \mathbf{b}) = \phi(\mathbf{a})\cdot\phi(\mathbf{b})$. It is symmetric, because
# an inner product ignores order. An inner product is also linear in each argument, so both sums move
# inside it:
#
# $$
# \begin{aligned}
# \mathbf{q}^\top K\mathbf{q} &= \sum_i\sum_j q_i q_j\,\phi(\mathbf{x}_i)\cdot\phi(\mathbf{x}_j) \\
# &= \Big(\sum_i q_i\,\phi(\mathbf{x}_i)\Big)\cdot\Big(\sum_j q_j\,\phi(\mathbf{x}_j)\Big) \ge 0,
# \end{aligned}
# $$
#
# since that is a vector's inner product with itself. So PSD says that no combination of feature vectors has a negative squared length.

# %% [markdown]
# The distance test was the case $\mathbf{q} = (1, -1)$. Here are $\mathbf{q}^\top K\mathbf{q}$ and the squared length
# $\lVert\sum_i q_i\,\phi(\mathbf{x}_i)\rVert^2$ for XOR and another $\mathbf{q}$.

# %%
q = np.array([2, -1, 3, -2])
print(f"qᵀKq = {q @ K @ q:g}    squared length = {np.sum((q @ features.quadratic(corners)) ** 2):g}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Eigenvalues test every vector at once
#
# We cannot try every $\mathbf{q}$, but eigenvalues do it for us. A symmetric $N \times N$ matrix has
# $N$ perpendicular unit **eigenvectors** $\mathbf{u}_n$, which it merely rescales:
# $K\mathbf{u}_n = \mu_n\mathbf{u}_n$. The factors $\mu_n$ are its **eigenvalues**. We take from
# linear algebra that they rebuild the matrix. With $u_{ni}$ for entry $i$ of $\mathbf{u}_n$,
#
# $$K_{ij} = \sum_n \mu_n\,u_{ni}\,u_{nj}.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Multiply by $q_i q_j$, and sum over $i$ and $j$:
#
# $$\mathbf{q}^\top K\mathbf{q} = \sum_n \mu_n\,(\mathbf{u}_n\cdot\mathbf{q})^2.$$
#
# If no $\mu_n$ is negative, neither is this sum. If one is, $\mathbf{q} = \mathbf{u}_n$ leaves only that
# negative term. So **$K$ is PSD exactly when it has no negative eigenvalue**.
# Here are the eigenvalues of our two matrices.

# %% slideshow={"slide_type": "-"}
print("(a·b)² on XOR:  ", np.linalg.eigvalsh(K).round(2) + 0)  # adding 0 turns -0. into 0.
print("sigmoid on 1, 2:", np.linalg.eigvalsh(K_sigmoid).round(2))
assert np.linalg.eigvalsh(K_sigmoid)[0].round(2) == -0.09  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The eigenvalue −0.09 rules the sigmoid out.

# %% [markdown]
# One failing matrix proves that a function is not a kernel. A passing matrix
# shows only that nothing goes wrong on its own points. Note too that rounding can turn a true zero into something like $-10^{-16}$,
# so ignore values that are tiny beside the largest.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every PSD matrix has features
#
# Now go the other way, from a PSD matrix to features. Since no $\mu_n$ is negative, we can split it
# into two square roots, as we split the 2 earlier:
#
# $$K_{ij} = \sum_n \mu_n\,u_{ni}\,u_{nj} = \sum_n \big(\sqrt{\mu_n}\,u_{ni}\big)\big(\sqrt{\mu_n}\,u_{nj}\big).$$
#
# That is an inner product, of the features
# $\phi(\mathbf{x}_i) = (\sqrt{\mu_1}\,u_{1i},\ \dots,\ \sqrt{\mu_N}\,u_{Ni})$. A zero eigenvalue
# contributes nothing. The number of nonzero eigenvalues is the **rank** of $K$. Fewer features will not
# do, because the Gram matrix of $D$ features has rank at most $D$.

# %% [markdown] slideshow={"slide_type": "slide"}
# scikit-learn's `KernelPCA` computes these features from $K$, after moving the origin to the points' mean.
#
# **Predict.** We give it the linear Gram matrix of 60 points in the plane, and nothing
# else. How many features come back? Are they the original coordinates?
#
# <details><summary>Answer</summary>
#
# Two, but not the original two. Turning or mirroring the points about the origin changes no dot
# product, so $K$ cannot tell which way they faced.
#
# </details>

# %%
X, y = datasets.moons(60, noise=0.05)
X = (X - X.mean(axis=0))[:, ::-1]  # center the moons, and stand them on end
recovered = KernelPCA(kernel="precomputed").fit_transform(X @ X.T)
print("shape:", recovered.shape, "  same Gram matrix:", np.allclose(recovered @ recovered.T, X @ X.T))
assert recovered.shape == (60, 2) and np.allclose(recovered @ recovered.T, X @ X.T)  # guard
assert np.allclose((recovered**2).sum(axis=0), np.linalg.eigvalsh(X @ X.T)[:-3:-1])  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the points, and the features found from K
left, right = plots.panels(2, 3.6, 3.0)
window = plots.Limits((-2, 2), (-2, 2))
plots.points(X, y, left, limits=window, title="The original points")
plots.points(recovered, y, right, limits=window, title="Rebuilt from K alone", xlabel="feature 1", ylabel="feature 2");

# %% [markdown] slideshow={"slide_type": "-"}
# The moons are back, lying on their side, with every distance intact. A kernel has many
# feature maps, all with the same geometry.

# %% [markdown]
# The construction also works for kernels whose features we have never seen, such as the RBF. In assignment 4 you program it, and extend it to new points.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One map for all points
#
# The eigenvectors give features only to the $N$ points that we listed. To cover all points at once, describe a point $\mathbf{a}$ by its similarity to everything:
#
# $$\phi(\mathbf{a}) = k(\mathbf{a}, \cdot).$$
#
# The dot marks an open argument, so this is a *function*: one of the curves of section 4. Think of a function as a vector with one entry for every point.

# %% [markdown]
# Functions can be added and scaled, as vectors can. So take all finite combinations of these curves, such as
#
# $$g = \sum_i \alpha_i\,k(\mathbf{x}_i, \cdot), \qquad h = \sum_j \beta_j\,k(\mathbf{z}_j, \cdot),$$
#
# for any points $\mathbf{x}_i$ and $\mathbf{z}_j$. We still need an inner product of functions, which is written $\langle g, h\rangle$. We want $\langle k(\mathbf{a}, \cdot),\ k(\mathbf{b}, \cdot)\rangle$ to be $k(\mathbf{a}, \mathbf{b})$, and an inner product is linear in each argument. That leaves only one possible definition:
#
# $$\langle g, h\rangle = \sum_i\sum_j \alpha_i\,\beta_j\,k(\mathbf{x}_i, \mathbf{z}_j).$$
#
# Does it behave as an inner product must? It is symmetric, because $k$ is. And with $K$ for the Gram matrix of the $\mathbf{x}_i$, $\langle g, g\rangle = \boldsymbol\alpha^\top K\boldsymbol\alpha$ is never negative, because $k$ is PSD. This is the step that fails for the sigmoid.
#
# Now let $h$ be the single curve $k(\mathbf{a}, \cdot)$. Only the sum over $i$ is left, and it is the value of $g$ at $\mathbf{a}$:
#
# $$\langle g,\ k(\mathbf{a}, \cdot)\rangle = \sum_i \alpha_i\,k(\mathbf{x}_i, \mathbf{a}) = g(\mathbf{a}).$$
#
# This is the **reproducing property**. It says that $g$ is a linear score on the features $\phi(\mathbf{a})$, and that its weight vector is $g$ itself. It also supplies the last thing that an inner product needs: only the zero function has length 0. For if $\langle g, g\rangle = 0$, the Cauchy–Schwarz inequality makes every $g(\mathbf{a})$ zero.
#
# The last step is to add the limits of such combinations, much as the real numbers fill the gaps between the fractions. A space with an inner product and no such gaps is called a **Hilbert space**. We quote the theorem that this can always be done.

# %% [markdown] slideshow={"slide_type": "slide"}
# > **Moore–Aronszajn theorem.** Let $k$ be a symmetric PSD function on any set. Then there is
# > exactly one Hilbert space of functions on that set that contains each $k(\mathbf{a}, \cdot)$, and
# > in which $\langle g, k(\mathbf{a}, \cdot)\rangle = g(\mathbf{a})$ for every $g$ and $\mathbf{a}$.
#
# This space of functions, with its inner product $\langle\cdot, \cdot\rangle$, is the **reproducing kernel Hilbert space** (RKHS) of $k$. Putting $g = k(\mathbf{b}, \cdot)$ shows that $\phi(\mathbf{a}) = k(\mathbf{a}, \cdot)$ is a feature map for $k$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# With our earlier proof, this settles the question: **a function is a kernel exactly when it is symmetric and PSD**.

# %% [markdown]
# The theorem holds on any set, so the points can be strings, trees or molecules.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The RKHS norm
#
# A function's length in this space is its **RKHS norm**. For $g = \sum_i\alpha_i k(\mathbf{x}_i, \cdot)$, whose weight vector is $\mathbf{w} = \sum_i\alpha_i\phi(\mathbf{x}_i)$,
#
# $$\lVert g\rVert^2 = \lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha.$$
#
# It measures how fast $g$ can change. Since $g(\mathbf{a}) - g(\mathbf{b}) = \mathbf{w}\cdot(\phi(\mathbf{a}) - \phi(\mathbf{b}))$, the Cauchy–Schwarz inequality gives
#
# $$\lvert g(\mathbf{a}) - g(\mathbf{b})\rvert \le \lVert\mathbf{w}\rVert\;\delta(\mathbf{a}, \mathbf{b}).$$
#
# So a function with a small norm gives similar points similar scores.

# %% [markdown]
# ### Mercer's theorem
#
# An older theorem reaches a feature map by another route. It extends our eigenvector formula, $K_{ij} = \sum_n\mu_n u_{ni}u_{nj}$, from $N$ points to a whole region. We quote it too.
#
# > **Mercer's theorem.** Let $k$ be continuous, symmetric and PSD on a closed and bounded box of inputs. Then there are numbers $\mu_n \ge 0$ and functions $u_n$, the eigenvalues and eigenfunctions of $k$, such that for all $\mathbf{a}$ and $\mathbf{b}$ in the box,
# >
# > $$k(\mathbf{a}, \mathbf{b}) = \sum_{n=1}^\infty \mu_n\,u_n(\mathbf{a})\,u_n(\mathbf{b}).$$
#
# So the features $\sqrt{\mu_n}\,u_n(\mathbf{x})$ give $k$. They form an ordinary list, though it may never end. This theorem is why the PSD test is often called **Mercer's condition**.
#
# *This is a good place to end the first sitting.*

# %% [markdown]
# ## 6. Lab: one kernel, three views
#
# The left panel shows $k(\mathbf{a}, \cdot)$ for a point $\mathbf{a}$ that you can drag: green is
# positive and purple negative. The middle one is the Gram matrix of 36 examples, sorted by class,
# with $\mathbf{a}$ as the last row and column. The right one shows its eigenvalues on a logarithmic
# scale, with negative ones hanging below the line. Any smaller in size than $10^{-10}$ of the
# largest is shown as zero.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** The Gram matrix of 37 points in the plane has 37 eigenvalues. How many are nonzero for the linear kernel? And for
# $(\gamma\,\mathbf{a}\cdot\mathbf{b} + 1)^2$?
#
# <details><summary>Answer</summary>
#
# Two and six. These kernels have that many features, and the rank cannot be larger.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.similarity()

# %% [markdown]
# The lab opens with the RBF. Its two green blocks say that points resemble their own class and not the
# other, which is a good sign in a kernel. Try these:
#
# 1. Drag $\mathbf{a}$ into the orange cloud. The green in the last row moves to its left half. Then
#    slide $\gamma$. At 0.01 everything resembles everything, and at 100 little but the diagonal is
#    left. Both ends lose the blocks. (The "zero" eigenvalues at 0.01 are positive, but tiny.)
# 2. Set $\gamma = 1$ and choose the linear kernel, then the two polynomials. Count 2, 6 and 10
#    positive eigenvalues, one for each feature. Degree 3 has $\binom{2+3}{3} = 10$.
# 3. Choose the sigmoid. Its matrix looks as good as any, but red crosses hang below the line at
#    every $\gamma$. Look for one under the exponential or KMOD. You will find none.

# %% [markdown]
# ## 7. Building kernels from kernels
#
# Finding no negative eigenvalue proves nothing about other points. To prove that a function is a
# kernel, build it from known ones, starting with the linear kernel and the constant 1 (whose one
# feature is 1).

# %% [markdown] slideshow={"slide_type": "slide"}
# Let the kernels $k_1$ and $k_2$ have the feature maps $\phi$ and $\psi$.
#
# | Rule | New kernel | Because its features are |
# |---|---|---|
# | Scale | $s\,k_1$, for a number $s \ge 0$ | $\sqrt{s}\,\phi(\mathbf{x})$ |
# | Sum | $k_1 + k_2$ | $\phi(\mathbf{x})$ and $\psi(\mathbf{x})$, joined end to end |
# | Product | $k_1 k_2$ | every product $\phi_j(\mathbf{x})\,\psi_n(\mathbf{x})$ |
# | Weight | $g(\mathbf{a})\,k_1(\mathbf{a}, \mathbf{b})\,g(\mathbf{b})$, for any real function $g$ | $g(\mathbf{x})\,\phi(\mathbf{x})$ |
# | Preprocess | $k_1(T(\mathbf{a}), T(\mathbf{b}))$, for any map $T$ | $\phi(T(\mathbf{x}))$ |

# %% [markdown]
# In the scale and weight rules, a number comes out of each side of the inner product. In the sum
# rule, the inner product of joined vectors splits into one sum for each part. Preprocessing is the
# definition of $k_1$, applied to other points. For the product, multiply out and regroup:
#
# $$
# \begin{aligned}
# &k_1(\mathbf{a}, \mathbf{b})\,k_2(\mathbf{a}, \mathbf{b}) \\
# &= \Big(\sum_j \phi_j(\mathbf{a})\,\phi_j(\mathbf{b})\Big)\Big(\sum_n \psi_n(\mathbf{a})\,\psi_n(\mathbf{b})\Big) \\
# &= \sum_j\sum_n \big[\phi_j(\mathbf{a})\,\psi_n(\mathbf{a})\big]\big[\phi_j(\mathbf{b})\,\psi_n(\mathbf{b})\big].
# \end{aligned}
# $$
#
# What if $\phi$ or $\psi$ has infinitely many features? The PSD test looks at $N$ points at a time, and
# section 5 gives those at most $N$ features, so the proof still holds. Note that the Gram matrices
# multiply entry by entry: `K1 * K2`, not `K1 @ K2`.

# %% tags=["hide-input"]
# For each rule, compare the new Gram matrix with that of the table's features
Phi, Psi = X, features.quadratic(X)
K1, K2 = Phi @ Phi.T, Psi @ Psi.T
g = np.sin(X[:, [0]])  # any function will do: a column with one value for each example
products = np.array([np.outer(phi, psi).ravel() for phi, psi in zip(Phi, Psi, strict=True)])
rules = {  # the new Gram matrix, and the features that should give it
    "scale": (3 * K1, np.sqrt(3) * Phi),
    "sum": (K1 + K2, np.hstack([Phi, Psi])),
    "product": (K1 * K2, products),
    "weight": (g * K1 * g.T, g * Phi),
    "preprocess": (square(np.abs(X), np.abs(X)), features.quadratic(np.abs(X))),
}
for rule, (gram, built) in rules.items():
    print(f"{rule:10} rule holds: {np.allclose(gram, built @ built.T)}")
    assert np.allclose(gram, built @ built.T), rule  # guard

# %% [markdown]
# On the 60 points of the moons, each new Gram matrix matches the features in the table.

# %% [markdown] slideshow={"slide_type": "slide"}
# We need one more rule: a **limit** of kernels is a kernel, if it exists for every pair of points. The reason is that
# $\mathbf{q}^\top K\mathbf{q}$ is then a limit of numbers that are never negative, so it is not negative either.
#
# Two results follow. The polynomial kernel is a kernel for $c \ge 0$: scale the linear kernel, add a
# constant, and multiply $p$ copies. And if $k$ is a kernel, so is
#
# $$\exp(k) = 1 + k + \frac{k^2}{2!} + \frac{k^3}{3!} + \cdots,$$
#
# because it is a limit of sums of scaled products.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** Let $k_1$ be an RBF kernel that looks only at $x_1$, and $k_2$ one that looks only at
# $x_2$. Where are $k_1 + k_2$ and $k_1k_2$ large? Is $k_1 - k_2$ a kernel?
#
# <details><summary>Answer</summary>
#
# The sum is large where *either* coordinate matches, and the product where *both* do. The difference
# is not a kernel. It has $k(\mathbf{a}, \mathbf{a}) = 0$ everywhere, so every feature vector would be
# zero, and yet its other values are not.
#
# </details>

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the sum, the product and the difference
x1, x2 = np.meshgrid(np.linspace(-3, 3, 61), np.linspace(-3, 3, 61))
k1, k2 = np.exp(-x1**2), np.exp(-x2**2)
combined = {"Sum: either matches": k1 + k2, "Product: both match": k1 * k2, "Difference: not a kernel": k1 - k2}
axes = plots.panels(3, 3.0, 2.8)
for ax, (title, values) in zip(axes, combined.items(), strict=True):
    shades = ax.contourf(x1, x2, values, np.linspace(-2.1, 2.1, 22), cmap=plots.SIGNED)
    ax.set(title=title, xlabel="x₁", ylabel="x₂", aspect="equal")
ax.figure.colorbar(shades, ax=axes, ticks=range(-2, 3), label="similarity to (0, 0)");

# %% [markdown] slideshow={"slide_type": "-"}
# A sum acts like "or" and a product like "and". This is how you write what you know about a problem
# into a kernel.

# %% [markdown]
# Subtraction is not among the rules. The purple regions on the right are not the problem, since a
# kernel may be negative. The problem is the white center, where $k(\mathbf{a}, \mathbf{a}) = 0$. That point's feature vector would be zero, and so would its inner product with every other point.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 8. The RBF kernel
#
# The RBF kernel $\exp(-\gamma r^2)$ is a similarity in $(0, 1]$. It is 1 only for identical points,
# and it fades with distance without reaching 0. It is also called the Gaussian kernel, and written
# with a width $\sigma$ (not the $\sigma$ of KMOD):
#
# $$\exp(-\gamma r^2) = \exp\left(-\frac{r^2}{2\sigma^2}\right), \qquad \gamma = \frac{1}{2\sigma^2}.$$
#
# Because $k(\mathbf{a}, \mathbf{a}) = 1$, every feature vector has length 1, and $k$ is the cosine of
# the angle between two of them. The distance formula becomes $\delta^2 = 2 - 2\exp(-\gamma r^2)$.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the similarity and the distance in feature space, for three values of γ
r = np.linspace(0, 5, 201)
left, right = plots.panels(2, 4.4, 2.9)
for sigma, style in zip((2, 1, 0.25), styles, strict=True):
    gamma = 1 / (2 * sigma**2)
    k = kernels.RBF(gamma)([[0]], r[:, None])[0]
    assert np.allclose(k, np.exp(-((r / sigma) ** 2) / 2))  # guard
    left.plot(r, k, label=f"γ = {gamma:g}, σ = {sigma:g}", **style)
    right.plot(r, np.sqrt(2 - 2 * k), **style)
left.set(xlabel="input distance r", ylabel="k", title="Similarity")
right.set(xlabel="input distance r", ylabel="δ", title="Distance in feature space")
right.set_yticks([0, 0.5, 1, np.sqrt(2)], ["0", "0.5", "1", "√2"])
plots.legend(left);

# %% [markdown] slideshow={"slide_type": "fragment"}
# **A large $\gamma$ means a narrow kernel.** Beyond a few $\sigma$, feature vectors are nearly
# perpendicular and $\delta$ levels off at $\sqrt2$: all far points look equally far.

# %% [markdown]
# Since $\gamma$ multiplies a squared distance, a good value depends on the units of your data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### An infinite sum of polynomial kernels
#
# What are its features? Expand $r^2$ into dot products, split the exponential, and write the middle
# factor as a series. With $g(\mathbf{x}) = e^{-\gamma\lVert\mathbf{x}\rVert^2}$,
#
# $$
# \begin{aligned}
# e^{-\gamma\lVert\mathbf{a}-\mathbf{b}\rVert^2}
# &= e^{-\gamma\lVert\mathbf{a}\rVert^2}\; e^{2\gamma\,\mathbf{a}\cdot\mathbf{b}}\; e^{-\gamma\lVert\mathbf{b}\rVert^2} \\
# &= g(\mathbf{a}) \left[\sum_{p=0}^{\infty} \frac{(2\gamma)^p}{p!}\,(\mathbf{a}\cdot\mathbf{b})^p\right] g(\mathbf{b}).
# \end{aligned}
# $$
#
# The bracket adds up polynomial kernels of *every* degree, with positive weights, and the weight
# rule covers $g$. So the RBF is a kernel. The larger $\gamma$ is, the more the high degrees count.

# %% [markdown]
# For a single input $x$, splitting each term evenly gives one feature for each degree:
#
# $$\phi_p(x) = e^{-\gamma x^2}\sqrt{\frac{(2\gamma)^p}{p!}}\;x^p, \qquad p = 0, 1, 2, \dots$$

# %%
def rbf_features(x, gamma, degree):
    return np.hstack([np.exp(-gamma * x**2) * np.sqrt((2 * gamma) ** p / factorial(p)) * x**p for p in range(degree + 1)])

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the kernel that the first few features give
x, a = np.linspace(-2, 4, 241)[:, None], np.array([[1.5]])
exact = kernels.RBF(gamma=1)(x, a)
(ax,) = plots.panels(1, 6.6, 3.0)
ax.plot(x, exact, color=plots.GRAY, lw=6, alpha=0.4, label="RBF, γ = 1")
for degree, style in zip((10, 5, 2), styles, strict=True):
    ax.plot(x, rbf_features(x, 1, degree) @ rbf_features(a, 1, degree).T, label=f"degrees 0 to {degree}", **style)
ax.set(xlabel="x", ylabel="k(1.5, x)", title="More degrees come closer to the RBF")
ax.legend();
assert np.allclose(rbf_features(x, 1, 40) @ rbf_features(a, 1, 40).T, exact)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# Each curve stops the sum at some degree. As the degree grows, they approach the RBF.

# %% [markdown] slideshow={"slide_type": "slide"}
# No finite list of features gives the RBF exactly. To see why, place $N$ points far apart. Their Gram matrix is nearly the identity, so all $N$ eigenvalues are near 1. The
# rank is $N$, and they need $N$ features. This holds for every $N$.
#
# The RBF's feature space has infinitely many dimensions, and yet an inner product there costs only one distance and one exponential.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Bochner's theorem
#
# The RBF depends only on the difference $\mathbf{a} - \mathbf{b}$. One theorem, which we quote, describes all such kernels.
#
# > **Bochner's theorem.** A continuous real function of $\mathbf{a} - \mathbf{b}$, equal to 1 at $\mathbf{a} = \mathbf{b}$, is a kernel exactly when it is an average of cosine waves, over some probability distribution of the frequency $\boldsymbol\omega$:
# >
# > $$k(\mathbf{a}, \mathbf{b}) = \mathbb{E}_{\boldsymbol\omega}\bigl[\cos\bigl(\boldsymbol\omega\cdot(\mathbf{a} - \mathbf{b})\bigr)\bigr].$$

# %% [markdown]
# Half of this follows from our rules. Since $\cos(s - t) = \cos s\cos t + \sin s\sin t$, one wave is a kernel with the two features $\cos(\boldsymbol\omega\cdot\mathbf{x})$ and $\sin(\boldsymbol\omega\cdot\mathbf{x})$. An average of kernels is a limit of scaled sums, and so a kernel. The hard half is that there are no others.
#
# For the RBF, each entry of $\boldsymbol\omega$ is normal, with mean 0 and variance $2\gamma$. So a larger $\gamma$ means faster waves. We check this at $\gamma = 1$ and $\mathbf{a} - \mathbf{b} = (0.6, 0.8)$, where $r = 1$.

# %%
omega = np.random.RandomState(0).normal(0, np.sqrt(2), size=(1_000_000, 2))
print(f"average of the waves: {np.cos(omega @ [0.6, 0.8]).mean():.2f}    RBF: {np.exp(-1):.2f}")
assert abs(np.cos(omega @ [0.6, 0.8]).mean() - np.exp(-1)) < 0.002  # guard

# %% [markdown]
# [Lecture 09](09_large_data.ipynb) turns this average into a fast approximation of the kernel.
#
# ### Why KMOD and the exponential are kernels
#
# This part uses integrals, and nothing later depends on it.

# %% [markdown] slideshow={"slide_type": "slide"}
# Both kernels are built from RBFs. Take any weights $h(t) \ge 0$. The mixture
# $\int_0^\infty h(t)\,e^{-tr^2}\,dt$, if finite, is a limit of sums of scaled RBF kernels, and so a kernel.
#
# For KMOD, integrate an exponential:
#
# $$\int_0^\infty e^{-t\sigma^2}\,e^{-tr^2}\,dt = \frac{1}{r^2 + \sigma^2}.$$
#
# So $k_1 = \gamma/(r^2 + \sigma^2)$ is a kernel. KMOD is $A(e^{k_1} - 1) = A(k_1 + k_1^2/2! + \cdots)$. The
# subtraction is harmless, because it only cancels the first term of the series.

# %% [markdown]
# For the exponential kernel we quote a standard integral, whose weights are again positive:
#
# $$\int_0^\infty \frac{\gamma}{2\sqrt{\pi t^3}}\,e^{-\gamma^2/(4t)}\;e^{-tr^2}\,dt = e^{-\gamma r}.$$
#
# The figure takes $\gamma = 1$ and stops this integral early, to show how it builds up.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the mixtures of RBFs
def mixture(h, r, up_to=np.inf):
    return quad(lambda t: h(t) * np.exp(-t * r**2), 0, up_to)[0]


def h_exponential(t, gamma=1):
    return gamma / (2 * np.sqrt(np.pi * t**3)) * np.exp(-(gamma**2) / (4 * t))


assert all(np.isclose(mixture(lambda t: np.exp(-t * 3**2), r), 1 / (r**2 + 3**2)) for r in (0.5, 1, 2))  # guard
assert all(np.isclose(mixture(lambda t: h_exponential(t, gamma=2), r), np.exp(-2 * r)) for r in (0.5, 1, 2))  # guard
x = np.linspace(-3, 3, 121)
(ax,) = plots.panels(1, 6.6, 3.0)
ax.plot(x, np.exp(-np.abs(x)), color=plots.GRAY, lw=6, alpha=0.4, label="exponential, γ = 1")
for up_to, style in zip((100, 5, 1), styles, strict=True):
    ax.plot(x, [mixture(h_exponential, r, up_to) for r in x], label=f"RBFs with t ≤ {up_to}", **style)
ax.set(xlabel="x", ylabel="k(0, x)", title="Smooth RBFs add up to a sharp peak")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# The exponential kernel is such a mixture too. Wide RBFs supply its tails, and ever narrower ones build its peak. So all our formulas but the
# sigmoid are kernels.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 9. Do infinitely many features overfit?
#
# With so many features, the RBF can fit any labels on distinct points. Why should its fit say anything about new ones?
#
# Lecture 02 bounds the gap between the true and the training loss by a complexity term that grows with $R\lVert\mathbf{w}\rVert/\sqrt N$, for data of radius $R$. **It depends on two lengths, and not on the number of features.**

# %% [markdown] slideshow={"slide_type": "fragment"}
# A feature vector's squared length is $k(\mathbf{x}, \mathbf{x})$, so the kernel gives both:
#
# $$R^2 = \max_{\mathbf{x}} k(\mathbf{x}, \mathbf{x}), \qquad \lVert\mathbf{w}\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha.$$
#
# For the RBF, $R = 1$. Its infinitely many features have squares that add up to 1.

# %% [markdown]
# So everything depends on $\lVert\mathbf{w}\rVert$. To see what makes it large, take 12 points on a line, and the RBF with $\gamma = 1$. Solving $K\boldsymbol\alpha = \mathbf{y}$ gives a function $g = \sum_i\alpha_i k(x_i, \cdot)$ that passes through every label.

# %%
line = np.linspace(0, 7, 12)[:, None]
K_line = kernels.RBF(gamma=1)(line, line)


def through(labels):
    alpha = np.linalg.solve(K_line, labels)
    return alpha, np.sqrt(alpha @ K_line @ alpha)  # α and ‖w‖

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the functions through two sets of labels, with their norms
x = np.linspace(-0.3, 7.3, 300)[:, None]
patterns = {"One change of class": np.repeat([-1, 1], 6), "A change at every point": np.tile([-1, 1], 6)}
for ax, (name, labels) in zip(plots.panels(2, 4.2, 2.8), patterns.items(), strict=True):
    alpha, norm = through(labels)
    curve = kernels.RBF(gamma=1)(x, line) @ alpha
    ax.axhline(0, color=plots.GRAY, lw=0.6)
    ax.plot(x, curve, color=plots.GREEN)
    for sign in (-1, 1):
        ax.plot(line[labels == sign], labels[labels == sign], plots.MARKER[sign], color=plots.COLOR[sign])
    ax.set(title=f"{name}: ‖w‖ = {norm:.1f}", xlabel="x", ylabel="g(x)", ylim=(-2.6, 2.6))
    assert (abs(curve[:, None] - curve) <= norm * np.sqrt(2 - 2 * kernels.RBF(gamma=1)(x, x)) + 1e-6).all()  # guard
assert through(np.tile([-1, 1], 6))[1] > 5 * through(np.repeat([-1, 1], 6))[1]  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The RBF fits both sets of labels, but the second takes a far longer $\mathbf{w}$. An SVM penalizes $\lVert\mathbf{w}\rVert$, so it prefers functions like the first.

# %% [markdown]
# ### Why a short w cannot fit noise
#
# This is the argument of lecture 02, section 5, in feature space. Suppose that the labels are coin flips. How large can the mean of $y_i\,g(\mathbf{x}_i)$ be made? By Cauchy–Schwarz,
#
# $$\frac1N\sum_i y_i\,\mathbf{w}\cdot\phi(\mathbf{x}_i) \le \frac{\lVert\mathbf{w}\rVert}{N}\,\Bigl\lVert\sum_i y_i\,\phi(\mathbf{x}_i)\Bigr\rVert.$$
#
# The square of the last length is $\sum_{i,j} y_iy_jK_{ij}$. For $i \ne j$, the product $y_iy_j$ is as often $-1$ as $+1$, so on average only the diagonal is left, and $\sum_i K_{ii} \le NR^2$. A mean is never above the square root of the mean square. So on average the length is at most $R\sqrt N$, and the right side is at most $R\lVert\mathbf{w}\rVert/\sqrt N$.
#
# To fit the labels with a margin, the left side must reach 1. On noise, that typically takes $\lVert\mathbf{w}\rVert \ge \sqrt N/R$. So if a much shorter $\mathbf{w}$ fits your labels, it has very likely found a real pattern. We never had to count the features.
#
# This test needs enough points. The 12 in the figure are too few: even the first function's length, 4.1, is above $\sqrt{12} \approx 3.5$.
#
# We check the average on the 60 points of the moons, for three values of $\gamma$.

# %%
flips = np.random.RandomState(0).choice([-1, 1], size=(2000, len(X)))  # a row for each set of labels
for gamma in 0.1, 1, 100:
    squared_lengths = np.sum(flips @ kernels.RBF(gamma)(X, X) * flips, axis=1)  # yᵀKy for each row
    print(f"γ = {gamma:<3}  mean squared length: {squared_lengths.mean():.0f}, and N R² = {len(X)}")
    assert abs(squared_lengths.mean() - 60) < 4  # guard

# %% [markdown]
# Each mean is close to $NR^2$, whatever $\gamma$ is. What $\gamma$ changes is how long $\mathbf{w}$ must be to fit the *real* labels. A good kernel is one under which they take a short $\mathbf{w}$. Lecture 07 measures this on an SVM, and [lecture 13](13_why_it_generalizes.ipynb) proves the bound.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Model card
#
# | | A linear SVM in the feature space of $k$ |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\phi(\mathbf{x}) + b$. We choose $k$, and $\phi$ follows |
# | Evaluation | Unchanged: a wide margin, at the cost $C$ for each unit of slack |
# | Optimization | Must use only kernel values, since we never compute $\phi$. This is the subject of lecture 07 |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# A kernel gives inner products in feature space without computing features, and inner products give
# distances. A function is a kernel exactly when it is symmetric and none of its Gram matrices has a
# negative eigenvalue. The sigmoid fails this test.
#
# Sums, products, positive multiples and limits of kernels are kernels. These rules lead from the
# linear kernel to the polynomial, the RBF, the exponential and KMOD. The RBF mixes polynomial kernels of
# every degree, and its $\gamma = 1/(2\sigma^2)$ decides how near two points must be to count as similar.
#
# What limits overfitting is $R\lVert\mathbf{w}\rVert/\sqrt N$, not the number of features. Here $R^2$ is the largest $k(\mathbf{x}, \mathbf{x})$, and $\lVert\mathbf{w}\rVert$ is the RKHS norm.

# %% [markdown]
# ## Problems
#
# **1. Lengths and angles.** For $k(\mathbf{a}, \mathbf{b}) = (1 + \mathbf{a}\cdot\mathbf{b})^2$, find the Gram matrix of
# $(1, 0)$ and $(1, 1)$. How far apart are their feature vectors, and what is the cosine of the angle
# between them?
#
# <details><summary>Hint</summary>
#
# You do not need the features. Each entry of $K$ is an inner product of two feature vectors, and inner products give lengths, distances and angles (section 3).
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({
    "$(K_{11}, K_{12}, K_{22})$": (4, 4, 9),
    r"The distance $\delta$": np.sqrt(5),
    "The cosine": 2 / 3,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The plain dot products are 1, 1 and 2, so $K = \begin{pmatrix} 4 & 4 \\ 4 & 9 \end{pmatrix}$. Then
# $\delta^2 = 4 - 2\cdot 4 + 9 = 5$ and $\delta = \sqrt5$. The lengths are $\sqrt4$ and $\sqrt9$, so the cosine is
# $4/(2\cdot 3) = 2/3$.
#
# As a check, the features are $(1, \sqrt2, 0, 1, 0, 0)$ and $(1, \sqrt2, \sqrt2, 1, 1, \sqrt2)$. Their
# difference has squared length $2 + 1 + 2 = 5$.
#
# </details>

# %% [markdown]
# **2. Two polynomials.** For numbers $x$ and $x'$, find a feature map for $(1 + xx')^3$. Then show that $(xx' - 1)^2$
# has none, although it is symmetric and never negative.
#
# <details><summary>Hint</summary>
#
# Expand the cube, and write each term as a function of $x$ times the same function of $x'$. For the second part, try a few pairs of simple numbers, and look for a negative $\delta^2$ (section 5).
#
# </details>
#
# <details><summary>Solution</summary>
#
# $(1 + xx')^3 = 1 + 3xx' + 3x^2x'^2 + x^3x'^3$, so $\phi(x) = (1, \sqrt3\,x, \sqrt3\,x^2, x^3)$.
#
# For the second function, the points 0 and 1 give $K = \begin{pmatrix} 1 & 1 \\ 1 & 0 \end{pmatrix}$ and
# $\delta^2 = 1 - 2 + 0 = -1$. This is why the polynomial kernel needs $c \ge 0$. A matrix with no negative
# entry can fail to be PSD. And a PSD matrix can have negative entries, as the linear kernel's often does.
#
# </details>

# %% [markdown]
# **3. A sharp cutoff.** Call two numbers similar, with $k = 1$, if they differ by at most 1, and let $k = 0$
# otherwise. Show that $\delta^2$ is never negative. Then use the points 0, 1 and 2 to show that $k$ is
# still not a kernel.
#
# <details><summary>Hint</summary>
#
# Write out the $3 \times 3$ Gram matrix, and look for a $\mathbf{q}$ with $\mathbf{q}^\top K\mathbf{q} < 0$ (section 5). Or work out the three distances in feature space, and try to draw them.
#
# </details>
#
# <details><summary>Solution</summary>
#
# Every point is similar to itself, so $\delta^2 = 2 - 2k$, which is 0 or 2. But
#
# $$K = \begin{pmatrix} 1 & 1 & 0 \\ 1 & 1 & 1 \\ 0 & 1 & 1 \end{pmatrix},$$
#
# and $\mathbf{q} = (1, -1, 1)$ gives $K\mathbf{q} = (0, 1, 0)$ and $\mathbf{q}^\top K\mathbf{q} = -1$.
# In terms of geometry, $\phi(0)$ and $\phi(2)$ would both be at distance 0 from $\phi(1)$, yet
# $\sqrt2$ apart. Testing pairs is not enough.
#
# </details>

# %% [markdown]
# **4. Choosing $\gamma$.** You want an RBF kernel under which points 2 meters apart have similarity $\tfrac12$. Find
# $\gamma$ and $\sigma$. What is the similarity at 4 meters? Which $\gamma$ gives the same kernel when
# the data is in centimeters?
#
# <details><summary>Hint</summary>
#
# Set $\exp(-\gamma r^2)$ equal to the similarity that you want, and take logarithms. Section 8 relates $\gamma$ to $\sigma$. A change of unit must leave the product $\gamma r^2$ as it was.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({
    r"$\gamma$, for data in meters": np.log(2) / 4,
    r"$\sigma$, in meters": np.sqrt(2 / np.log(2)),
    "The similarity at 4 meters": 1 / 16,
    r"$\gamma$, for data in centimeters": np.log(2) / 40_000,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# $e^{-4\gamma} = \tfrac12$ gives $\gamma = (\ln 2)/4 \approx 0.173$, and
# $\sigma = 1/\sqrt{2\gamma} \approx 1.70$ meters. Doubling $r$ multiplies the exponent by 4, so the
# similarity at 4 meters is $(\tfrac12)^4 = \tfrac1{16}$.
#
# In centimeters $r^2$ is 10,000 times as large, so $\gamma$ must be divided by 10,000. With the old
# $\gamma$, the Gram matrix of points meters apart would be the identity, to within rounding.
#
# </details>

# %% [markdown]
# **5. Kernel or not?** Which of these are kernels? Give a proof or a counterexample.
#
# 1. $k(\mathbf{a}, \mathbf{b})\big/\sqrt{k(\mathbf{a}, \mathbf{a})\,k(\mathbf{b}, \mathbf{b})}$, for a kernel with $k(\mathbf{x}, \mathbf{x}) > 0$ everywhere.
# 2. The number of distinct words that two documents share.
# 3. The distance $\lVert\mathbf{a}-\mathbf{b}\rVert$.
#
# <details><summary>Hint</summary>
#
# To prove that a function is a kernel, give its features or use a rule of section 7. To prove that it is not, one Gram matrix that is not PSD is enough, so try two points first.
#
# </details>
#
# <details><summary>Solution</summary>
#
# The first is a kernel, by the weight rule with $g(\mathbf{x}) = 1/\sqrt{k(\mathbf{x}, \mathbf{x})}$. It
# rescales every feature vector to length 1, and is called the normalized kernel.
#
# The second is a kernel. Use one feature for each word in the language: 1 if the document contains
# the word, and 0 if not. The inner product counts the words in both, and you can compute it without
# ever listing the language.
#
# The third is not. Two points a distance $r > 0$ apart give
# $K = \begin{pmatrix} 0 & r \\ r & 0 \end{pmatrix}$, and $\mathbf{q} = (1, -1)$ gives $-2r$.
#
# </details>

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("06")

# %% [markdown]
# ## Next
#
# In [assignment 4](assignments/a4_features_and_kernels.ipynb) you invent two feature maps, and then
# write a program that makes features out of any kernel.
#
# We can now measure lengths and angles in feature space. But the SVM's weight vector $\mathbf{w}$
# lives there too, with one entry for each feature. [Lecture 07](07_kernel_svm.ipynb) shows how to
# train and predict without ever writing it down.
