# %% [markdown] slideshow={"slide_type": "slide"}
# # 00 · Start here
#
# You have examples of two kinds of thing: healthy and sick patients, spam and real mail, two species of penguin. A new example arrives. Which kind is it?

# %% [markdown] slideshow={"slide_type": "fragment"}
# A **support vector machine**, or SVM, answers by drawing a boundary between the two kinds, as far from both as it can.

# %% [markdown]
# In this course you will derive the SVM from a little geometry, train it, and watch it work.
#
# **You will learn to** run the course's labs and checks, read its notation, and find out whether you are ready for lecture 01.
#
# **Before you start,** you should know some Python, and have met vectors and derivatives. Section 6 lets you test that, and the [refresher](reference/refresher.ipynb) fills any gap. You need no machine learning.
#
# **Time:** about 45 minutes, and 15 more for the self-test of section 6.

# %% [markdown]
# ## 1. Play first
#
# This page is a *notebook*: text, mixed with cells of code that you can run and change. The pictures in it now are saved from an earlier run. To bring them to life, choose **Run ▸ Run All Cells** from the menu. Do that at the start of every lecture. To run one cell again after changing it, click in it and press **Shift+Enter**. If you are reading on the course's website, you cannot run cells, but a touch brings a lab to life.
#
# Code that only draws a figure or sets things up is *folded*, so that you see just its first line. It runs like any other, and a click opens it. The code in full view is the code to read. The first cell, folded below, loads NumPy and `course_lib`, the small library that comes with the course.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import matplotlib.pyplot as plt
import numpy as np

from course_lib import KernelSVM, LinearSVM, answer_box, check, datasets, hint, kernels, labs, plots

plots.use_style()

# %% [markdown]
# ### What an SVM draws
#
# The picture shows 100 synthetic examples of two **classes**, orange squares and blue circles, in two crescents called the *moons*. An SVM has been **trained** on them, which means that it chose its boundary by looking at them.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Train an SVM on the moons, and draw it
X_moons, y_moons = datasets.moons()
first = KernelSVM(kernels.RBF(gamma=1), C=1).fit(X_moons, y_moons)
plots.boundary(first, X_moons, y_moons);

# %% [markdown] slideshow={"slide_type": "-"}
# The solid curve is the **boundary**. Between the dashed curves lies the **margin**, a band that the SVM tries to keep empty. The ringed **support vectors** alone decide where both go.

# %% [markdown]
# A new point on the boundary's blue side will be called blue.
#
# Below, the same picture comes back as a **lab**, with controls. There a support vector's outline says whether it touches the band (a ring), stands in it (a diamond), or is on the wrong side altogether (a square).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Training error and test error
#
# Two numbers say how good a boundary is. The **training error** is the share of the 100 training examples that lie on the wrong side. The **test error** is the same share for 1,000 fresh points that the SVM never saw.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The lab has two sliders that change the boundary. The slider $\gamma$ (gamma) sets how sharply it may bend, and the slider $C$ sets how much the SVM minds a point in the margin. Such settings, which you choose and training does not, are **hyperparameters**.

# %% [markdown]
# Each lecture asks for predictions like the next one. Commit to an answer, try it in the lab, and only then open the fold.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Leave $C$ at 1, and imagine sliding $\gamma$ slowly from 1 to 100. The training error will fall to zero. What will the test error do?
#
# <details><summary>Answer</summary>
#
# It falls, then rises: from 5.3% to 3.9% at $\gamma = 3$, and up to 6.2% at $\gamma = 100$. A little more bending helps the boundary follow the classes. With much more, it wraps itself around single points and learns the accidents of this sample. Fresh points have different accidents. This is called **overfitting**.
#
# </details>

# %% slideshow={"slide_type": "slide"}
lab = labs.playground()
lab

# %% [markdown]
# Try four things, each from $C = 1$ and $\gamma = 1$. You can click the number beside a slider, type a value such as `0.1` or `1,000`, and press **Enter**.
#
# 1. Lower $C$ to 0.1. The margin widens, so the dashed loops shrink and more points become support vectors. Go on to 0.01, and the loops vanish: every point is now inside the margin.
# 2. Choose the *linear* kernel. The **kernel** decides which shapes the boundary may take, and this one allows only straight lines. No $C$ can make a line follow the moons.
# 3. Go back to the *RBF* kernel, which allows curves, and choose the *spirals* data set. Lower $\gamma$ to 0.1, and the boundary cannot bend enough to follow the arms, so both errors are high. This is **underfitting**. Now find the $\gamma$ with the lowest test error.
# 4. Back on the *moons*, drag a point that has no outline. The boundary stays put until the point reaches the margin. Then drag a ringed point, and the boundary follows it. A click adds a point, a right-click deletes one, and **Undo** takes either back.
#
# You are not meant to understand yet why any of this happens. Explaining it is what the lectures are for.

# %% [markdown]
# ## 2. The map
#
# Each lecture starts from something that the one before could not do.
#
# | Lecture | Its question | Its answer |
# |---|---|---|
# | [01 · The perceptron](01_perceptron.ipynb) | How can a machine find a line between two classes? | Nudge the line after every mistake |
# | [02 · Margin and regularization](02_margin_and_regularization.ipynb) | Many lines fit. Which is best? | The one with the widest margin |
# | [03 · The linear SVM](03_linear_svm.ipynb) | What if the classes overlap? | Let points into the margin, and penalize them |
# | [04 · Duality and SMO](04_duality_and_smo.ipynb) | How does a solver know that it has finished? | Close the gap between two bounds |
# | [05 · Feature transforms](05_feature_transforms.ipynb) | What if no line will do? | Move the points into a space where one will |
# | [06 · Kernels](06_kernels.ipynb) | What if that space is too big to compute? | Compute only its dot products |
# | [07 · The kernel SVM](07_kernel_svm.ipynb) | How do you train with dot products alone? | Write the boundary in terms of the examples |
# | [13 · Why it generalizes](13_why_it_generalizes.ipynb) | Why should a model with infinitely many features be right on new data? | The margin limits what it can fit by luck |
# | [08 · SVMs in practice](08_svms_in_practice.ipynb) | How do you get a result that you can trust on real data? | Scale, search and test, without peeking at the test set |
# | [14 · Losses and probabilities](14_losses_and_probabilities.ipynb) | How sure is a prediction? | Turn scores into probabilities, and check them |
# | [09 · Large data](09_large_data.ipynb) | What if there are a million examples? | Visit one at a time, and approximate the kernel |
# | [10 · The regularized risk family](10_regularized_risk_family.ipynb) | What if you want to predict a number, or use only a few measurements? | Keep the recipe, and change what it penalizes |
# | [11 · Sequences and trees](11_sequences_and_trees.ipynb) | What if an example is not a list of numbers? | Count the parts that two examples share |
# | [12 · Pairs, sets and quantum kernels](12_pairs_sets_and_quantum.ipynb) | What if it is a pair, a cloud of points or a quantum state? | Build a kernel to suit it, and keep the same solver |
#
# Read them in the table's order, in which 13 follows 07 and 14 follows 08. Lectures 01 to 07 build the SVM, 13 explains why it works, and the others put it to use. You may leave 04, 13 and 14 for later, because no other lecture depends on them. Each lecture says how long it takes and where to pause, and ends with problems for pen and paper. Lectures 01 to 08, 13 and 14 then have exam questions to practice on, which mark themselves.
#
# Nine programming assignments follow lectures 01 ([a1](assignments/a1_perceptron.ipynb)), 03 ([a2](assignments/a2_linear_svm.ipynb)), 04 ([a3](assignments/a3_duality.ipynb)), 06 ([a4](assignments/a4_features_and_kernels.ipynb)), 07 ([a5](assignments/a5_kernel_svm.ipynb)), 10 ([a6](assignments/a6_practice.ipynb)), 11 ([a7](assignments/a7_peptides.ipynb)), 13 ([a8](assignments/a8_generalization.ipynb)) and 14 ([a9](assignments/a9_probabilities.ipynb)).
#
# Four more pages are for looking things up. The [refresher](reference/refresher.ipynb) teaches the mathematics and NumPy that the lectures lean on, the [glossary](reference/glossary.ipynb) defines their terms, and the [formula sheet](reference/formula_sheet.ipynb) collects their equations. The page on [textbooks](reference/textbooks.ipynb) says where four of them cover each lecture.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Where the course goes
#
# Here are lectures 01 to 07 in three pictures: a line through a clear gap, a line through an overlap, and a curve.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the three stages of the course
stages = {
    "Lectures 01–02: a gap": (LinearSVM(C=np.inf), datasets.blobs(noise=0.4)),
    "Lecture 03: an overlap": (LinearSVM(C=1), datasets.blobs(noise=0.9)),
    "Lectures 05–07: a curve": (KernelSVM(kernels.RBF(gamma=0.3), C=10), datasets.rings(60)),
}
for ax, title in zip(plots.panels(3), stages, strict=True):
    svm, (points, labels) = stages[title]
    plots.boundary(svm.fit(points, labels), points, labels, ax, title=title)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Three questions for every model
#
# A **model** is a rule, learned from examples, for telling the classes apart. The models differ, but you can describe each by answering the same three questions.
#
# | | The question |
# |---|---|
# | **Representation** | Which boundaries can the model draw? |
# | **Evaluation** | What makes one boundary better than another? |
# | **Optimization** | How is the best one found? |

# %% [markdown]
# Every model in the course gets a card with its answers.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Notation
#
# An example is a list of $d$ measurements, called **features**. We write it as a bold vector, $\mathbf{x} = (x_1, \dots, x_d)$. Its class is its **label** $y$, which is always $-1$ or $+1$.
#
# A training set has $N$ examples, $\mathbf{x}_1$ to $\mathbf{x}_N$. So bold $\mathbf{x}_2$ is the second example, and plain $x_2$ is the second feature.

# %% [markdown] slideshow={"slide_type": "-"}
# In code, the examples are the rows of an array `X`, and their labels are an array `y`.

# %% [markdown]
# Mathematics counts from 1 and Python from 0, so $\mathbf{x}_1$ is `X[0]`.

# %%
X, y = datasets.four_points()
print("X =", X.tolist(), "has shape", X.shape)
print("y =", y.tolist())

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Scores and predictions
#
# A model gives every point a **score** $f(\mathbf{x})$. It predicts $+1$ where the score is positive and $-1$ where it is negative.

# %% [markdown]
# The boundary is where $f = 0$, and the dashed edges of the margin are where $f = \pm 1$. All the models have the same three methods: `fit` trains, `decision_function` gives scores, and `predict` gives labels.

# %%
model = LinearSVM(C=1).fit(X, y)
new_points = [[0, 0], [3, 2]]
print("scores:", model.decision_function(new_points), " labels:", model.predict(new_points))

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw the model and the two new points
ax = plots.boundary(model, X, y)
ax.scatter(*np.transpose(new_points), marker="*", s=140, color=plots.GREEN, label="new point")
plots.legend(ax);

# %% [markdown]
# The star at $(0, 0)$ scores $-1.5$, on the orange side. The one at $(3, 2)$ scores $1$, on the blue side's dashed line. Deeper shading means a score farther from zero. Throughout the course, orange squares are $-1$ and blue circles are $+1$.
#
# The other symbols are introduced when they are needed. This table is here for you to come back to.
#
# | Symbol | In code | Meaning | From |
# |---|---|---|---|
# | $\mathbf{a}\cdot\mathbf{b}$, $\lVert\mathbf{a}\rVert$ | `a @ b`, `np.linalg.norm(a)` | Dot product of any two vectors; length | Section 6 |
# | $\mathbf{w}$, $b$ | `w`, `b` | Weights and bias: $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$ | 01 |
# | $[P]$ | `y * f < 1`, for example | 1 if the statement $P$ is true, otherwise 0 | 01 |
# | $\eta$ (eta) | `eta` | Learning rate: the size of a step | 01 |
# | $m$ | `margin` | Score margin: the value that a perceptron wants every $yf$ to beat | 01 |
# | $\rho$ (rho), $R$ | `rho`, `R` | Margin distance, from the boundary to the nearest example; radius of the data | 01 |
# | $\lambda$ (lambda) | `lam` | How strongly large weights are penalized | 02 |
# | $J$ | `J` | The objective, which training makes as small as it can | 02 |
# | $\xi_i$ (xi), $C$ | `xi`, `C` | Slack: how far $y_i f(\mathbf{x}_i)$ falls short of 1; the penalty for each unit of slack | 03 |
# | $\alpha_i$ (alpha) | `alpha` | The weight of example $i$. In the exact solution it is zero or has the sign of $y_i$ | 03 |
# | $\phi$ (phi), $D$ | `phi`, `D` | A feature transform, or feature map; the number of features that it makes | 05 |
# | $k$, $K$, $\gamma$ | `kernel`, `K`, `gamma` | A kernel, its table of values, and its scale | 06 |
# | $\delta$ (delta), $\mu$ (mu) | `delta`, `mu` | A distance after $\phi$; an eigenvalue | 06 |
#
# Other letters are local, and each lecture says what it means by them. The dual problem, in lectures 04 and 07, also borrows $\lambda$ and $D$ for their traditional jobs.

# %% [markdown]
# ## 4. How labs work
#
# When you move a slider, Python trains the model again and sends a new picture to your browser. Nothing is prerecorded. Sliders also follow the arrow keys. In some labs you can drag the points, or press **Tab** until a ring appears in the picture, and then choose a point with **Space** and move it with the arrows.
#
# Code can work a lab too. Its controls are in `lab.controls`, its numbers in `lab.readout`, and the model on show is `lab.model`.
#
# ### Overfitting in three pictures
#
# This cell makes a hidden copy of the lab above, and tests your prediction at three values of $\gamma$.

# %%
probe, results = labs.playground(), {}
for gamma in 1, 3, 100:
    probe.controls["gamma"].value = gamma
    results[gamma] = probe.model, probe.readout["training error"], probe.readout["test error"]
assert [r[1:] for r in results.values()] == [("5.0%", "5.3%"), ("2.0%", "3.9%"), ("0.0%", "6.2%")]  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the three boundaries
for ax, (gamma, (fitted, train, test)) in zip(plots.panels(3), results.items(), strict=True):
    title = f"γ = {gamma}\ntraining error {train}, test {test}"
    plots.boundary(fitted, X_moons, y_moons, ax, title=title, margin=None, support=False)

# %% [markdown] slideshow={"slide_type": "-"}
# The boundary on the right makes no training mistakes, yet it is the worst of the three on fresh points.

# %% [markdown]
# Doing well on the examples you have is easy. The subject of this course is doing well on the ones you have not seen.
#
# The playground also takes data of your own, as `labs.playground(X, y)`. To compare two settings, press **Pin**, which keeps the present boundary on show. **Code** gives you Python that draws the same picture without the lab.
#
# ### If a lab says "model not found"
#
# A live lab is an object inside the running Python process, which Jupyter calls the *kernel* (no relation to an SVM's kernel). When you reopen a notebook after that process has stopped, the object is gone, and JupyterLab shows **Error displaying widget: model not found**, or a lab that does not respond. Nothing is broken and nothing is lost. Choose **Run ▸ Run All Cells**.
#
# If a notebook gets into a muddle, **Kernel ▸ Restart Kernel and Run All Cells** starts it afresh. And these files are your own copy, so change whatever you like. To get an original back, rename or delete your copy of that notebook, and launch the course as you did the first time.

# %% [markdown]
# ### A slider of your own
#
# When you wonder what some number does, put it on a slider. `interact`, from the ipywidgets library, calls your function again whenever a slider's value changes. These lines are a complete lab, for you to copy and adapt.

# %%
from ipywidgets import FloatLogSlider, interact


def draw(C):
    X, y = datasets.blobs(noise=0.9)
    model = LinearSVM(C=C).fit(X, y)
    plots.boundary(model, X, y, title=f"C = {C:.3g}: {len(model.support_)} support vectors")
    plt.show()


# The slider runs from 10**min to 10**max, and redraws when you let go of it.
slider = FloatLogSlider(value=1, min=-2, max=2, continuous_update=False)
interact(draw, C=slider);

# %% [markdown]
# Once you have run it, the cell shows a slider above a picture. To adapt it, give `draw` a second argument `noise`, write `noise=noise` in its first line, and add `noise=(0.1, 2.0)` to the call of `interact`. A pair of numbers becomes a slider between them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. How checks and hints work
#
# In an assignment you write small functions, and `check` tells you at once whether each is right.

# %% [markdown]
# It runs your function on many inputs and compares the results with recorded answers. A failed check raises an error, which would stop this notebook, so the next cell catches the error and prints it.

# %% [markdown] slideshow={"slide_type": "-"}
# The first task asks for the scores $\mathbf{w}\cdot\mathbf{x} + b$ of all the rows of `X`, given a vector $\mathbf{w}$ and a number $b$. This attempt returns `X @ w`.

# %% slideshow={"slide_type": "fragment"}
def linear_scores(w, b, X):
    return X @ w


try:
    check("linear_scores", linear_scores)
except AssertionError as verdict:
    print(verdict)

# %% [markdown]
# The verdict names the mistake, when it is a common one, and otherwise says what the wrong answers have in common. It also shows an input that went wrong. Add `+ b` to the function and run the cell again: you should see a ✓.
#
# When you do not know how to begin, ask for a hint. Each call reveals one more, from a nudge to an outline. Hints cost nothing.

# %% tags=["says-more"]
hint("linear_scores")

# %% [markdown]
# Each assignment ends with a button, **Save and check**. It saves the notebook, runs it afresh as the grader will, and shows your marks and the file to hand in.

# %% [markdown]
# ## 6. Are you ready?
#
# Work these seven problems on paper, and type your answers into the boxes. Each is a step that the lectures lean on. If you are stuck, open the hint before the solution. If a problem still defeats you, read the section of the [refresher](reference/refresher.ipynb) that has the same number.

# %% [markdown] slideshow={"slide_type": "slide"}
# **1. Norms and dot products.** Let $\mathbf{a} = (3, 4)$. What is its length? Which of $(4, -3)$ and $(1, 2)$ is perpendicular to it?

# %% [markdown]
# <details><summary>Hint</summary>
#
# Both questions need only the dot product. Take that of $\mathbf{a}$ with itself, and then with each of the other two vectors.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 1. Run it unopened: its code holds the answers
answer_box({r"The length of $\mathbf{a}$": 5, "The perpendicular vector": (4, -3)})

# %% [markdown] slideshow={"slide_type": "-"}
# <details><summary>Solution</summary>
#
# The dot product multiplies matching entries and adds: $\mathbf{a}\cdot\mathbf{b} = a_1 b_1 + a_2 b_2$. The length, or **norm**, is $\lVert\mathbf{a}\rVert = \sqrt{\mathbf{a}\cdot\mathbf{a}} = \sqrt{9 + 16} = 5$.
#
# The dot product also equals $\lVert\mathbf{a}\rVert\,\lVert\mathbf{b}\rVert\cos\theta$, where $\theta$ is the angle between the vectors. So it is zero at a right angle. Here $(3, 4)\cdot(4, -3) = 12 - 12 = 0$, while $(3, 4)\cdot(1, 2) = 11$. The first is perpendicular.
#
# More in section 1 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **2. Projections.** Drop a perpendicular from the point $\mathbf{p} = (5, 0)$ to the line through the origin and $\mathbf{a} = (3, 4)$. How far from the origin does it land?

# %% [markdown]
# <details><summary>Hint</summary>
#
# Draw the right triangle made by the origin, $\mathbf{p}$ and the landing point. The dot product $\mathbf{a}\cdot\mathbf{p}$ gives you the cosine of its angle at the origin.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 2. Run it unopened: its code holds the answers
answer_box({"The distance from the origin": 3})

# %% [markdown] slideshow={"slide_type": "-"}
# <details><summary>Solution</summary>
#
# The origin, $\mathbf{p}$ and the landing point make a right triangle with hypotenuse $\lVert\mathbf{p}\rVert$. If $\theta$ is the angle between $\mathbf{a}$ and $\mathbf{p}$, the side we want is $\lVert\mathbf{p}\rVert\cos\theta$. By the formula in solution 1, that is
#
# $$\frac{\mathbf{a}\cdot\mathbf{p}}{\lVert\mathbf{a}\rVert} = \frac{15}{5} = 3.$$
#
# This is the length of the **projection** of $\mathbf{p}$ on $\mathbf{a}$. Lectures 01 and 02 measure distances to a boundary in this way.
#
# More in section 2 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **3. Gradients.** Let $g(w_1, w_2) = \tfrac12(w_1^2 + w_2^2) - 3w_1$. Find its gradient at $(1, 2)$. Which way should you step from there to make $g$ smaller?

# %% [markdown]
# <details><summary>Hint</summary>
#
# Differentiate with respect to $w_1$ as if $w_2$ were a constant, and then the other way around. Put in the point only after that.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({"The gradient at $(1, 2)$": (-2, 2)})

# %% [markdown] slideshow={"slide_type": "-"}
# <details><summary>Solution</summary>
#
# The **gradient** $\nabla g$ lists the derivative with respect to each variable, holding the others fixed: $\nabla g = (w_1 - 3,\; w_2)$. At $(1, 2)$ it is $(-2, 2)$.
#
# The gradient points in the direction of steepest ascent, so step the opposite way, along $(2, -2)$. A step of a tenth of that leads to $(1.2, 1.8)$, and $g$ falls from $-0.5$ to $-1.26$.
#
# More in section 3 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **4. Convexity.** Sketch $h(z) = \max(0, 1 - z)$. What is its slope at $z = 0$, at $z = 2$ and at $z = 1$? Is it convex?

# %% [markdown]
# <details><summary>Hint</summary>
#
# Draw the lines $0$ and $1 - z$, and keep whichever is higher at each $z$. For convexity, join two points of your graph with a straight segment, and see whether it can pass below the graph.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({"The slope at $z = 0$": -1, "The slope at $z = 2$": 0})

# %% [markdown] slideshow={"slide_type": "-"}
# <details><summary>Solution</summary>
#
# Left of 1 the function is $1 - z$, so the slope at 0 is $-1$. Right of 1 it is zero, so the slope at 2 is 0. At $z = 1$ the two pieces meet in a sharp corner, or **kink**, and there is no derivative. Lecture 01 shows what to use instead.
#
# The function is **convex**: a straight segment between any two points of its graph never passes below the graph. A convex function has no false valleys, so any local minimum is as low as it gets.
#
# More in section 4 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown]
# **5. Expectation.** A model is wrong on a random example with probability 0.2. Each mistake costs 1, and each right answer costs 0. What is the expected cost of one example? What is the expected value of the mean cost of 50 examples?
#
# <details><summary>Hint</summary>
#
# Multiply each possible cost by its probability, and add. For the mean, write it as a sum of 50 costs divided by 50, and take the expectation term by term.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"Expected cost of one example": 1 / 5, "Expected mean cost of 50": 1 / 5})

# %% [markdown]
# <details><summary>Solution</summary>
#
# An **expected value** weights each outcome by its probability: $0.2 \times 1 + 0.8 \times 0 = 0.2$. The expectation of a sum is the sum of the expectations, so the mean of 50 costs also has expectation $50 \times 0.2 / 50 = 0.2$.
#
# If the examples are independent, their mean varies much less than a single cost does. That is why an error rate measured on a large test set can be trusted.
#
# More in section 5 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown]
# **6. Eigenvalues.** Multiply the matrix $M = \begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}$ by $(1, 1)$, and then by $(1, -1)$. What are its eigenvalues? (You will not need this before lecture 06.)
#
# <details><summary>Hint</summary>
#
# Compare each product with the vector that you started from. An eigenvalue is a number $\mu$ with $M\mathbf{v} = \mu\mathbf{v}$ for some nonzero vector $\mathbf{v}$.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 6. Run it unopened: its code holds the answers
answer_box({
    "$M$ times $(1, 1)$": (3, 3),
    "$M$ times $(1, -1)$": (-1, 1),
    "The eigenvalues, larger first": (3, -1),
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Each entry of the product is the dot product of one row of $M$ with the vector. That gives $(3, 3)$, which is 3 times $(1, 1)$, and $(-1, 1)$, which is $-1$ times $(1, -1)$.
#
# A nonzero vector that a matrix merely rescales is an **eigenvector**, and the factor is its **eigenvalue**. So the eigenvalues are 3 and $-1$. One can be negative even though no entry of the matrix is.
#
# More in section 6 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown]
# **7. Broadcasting.** `X` has shape `(5, 2)`, `w` has shape `(2,)` and `y` has shape `(5,)`. What are the shapes of `X @ w`, of `y * (X @ w)` and of `y[:, None] * (X @ w)`?
#
# <details><summary>Hint</summary>
#
# `@` takes dot products, `*` works entry by entry, and `None` adds an axis of length 1. When two shapes differ, NumPy lines them up from the right, and stretches any axis that is missing or has length 1.
#
# </details>
#
# <details><summary>Solution</summary>
#
# `X @ w` holds the dot product of each row with `w`, so its shape is `(5,)`. The operator `*` multiplies entry by entry, so `y * (X @ w)` is `(5,)` too.
#
# `y[:, None]` is a column, of shape `(5, 1)`. NumPy **broadcasts** a column against a row by pairing every entry of one with every entry of the other. The result is `(5, 5)`, with no error to warn you. When a result looks wrong, print its shape first.
#
# More in section 7 of the [refresher](reference/refresher.ipynb).
#
# </details>

# %% [markdown]
# The next cell checks the answers, so finish the problems first. It measures the slopes by taking tiny steps, and the expectation by drawing many samples. You will see this habit in every lecture: derive a result, then let the computer try to prove you wrong.

# %% tags=["hide-input"]
# Check the seven answers
a, p, w, tiny = np.array([3, 4]), np.array([5, 0]), np.array([1.0, 2.0]), 1e-6


def g(w):
    return w @ w / 2 - 3 * w[0]


def h(z):
    return np.maximum(0, 1 - z)


def shapes(X, w, y):
    return (X @ w).shape, (y * (X @ w)).shape, (y[:, None] * (X @ w)).shape


print("1. length and dot products:", np.linalg.norm(a), a @ [4, -3], a @ [1, 2])
print("2. projection:", a @ p / np.linalg.norm(a))
print("3. gradient:", np.round([(g(w + step) - g(w)) / tiny for step in tiny * np.eye(2)], 3))
print("4. slopes at 0 and 2:", np.round([(h(z + tiny) - h(z)) / tiny for z in (0, 2)], 3))
print("5. mean cost:", round((np.random.RandomState(0).rand(10_000, 50) < 0.2).mean(), 2))
print("6. eigenvalues:", np.linalg.eigvalsh([[1, 2], [2, 1]]))
print("7. shapes:", *shapes(np.ones((5, 2)), w, np.ones(5)))

# %% [markdown]
# If you solved four or more of the seven problems, and could follow the other solutions, you are ready.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### An SVM in two pictures
#
# An SVM is little more than problems 2 and 4 put together.

# %% slideshow={"slide_type": "-"} tags=["hide-input"]
# Draw problems 2 and 4
left, right = plots.panels(2, 4.6, 2.9)
foot = (a @ p) / (a @ a) * a
left.quiver([0, 0], [0, 0], *np.transpose([a, p]), angles="xy", scale_units="xy", scale=1, color=plots.GRAY)
left.plot([0, foot[0]], [0, foot[1]], color=plots.GREEN, linewidth=4)
left.plot([p[0], foot[0]], [p[1], foot[1]], ":", color=plots.INK)
for text, at in {"a": (3.1, 3.9), "p": (5.05, 0.1), "length 3": (-0.3, 1.5)}.items():
    left.annotate(text, at)
left.set(title="Problem 2: a projection", xlabel="x₁", ylabel="x₂", aspect="equal", xlim=(-1, 5.6), ylim=(-0.5, 4.5))
z = np.linspace(-1, 3, 101)
right.plot(z, h(z), color=plots.GREEN)
right.set(title="Problem 4: a kink", xlabel="z", ylabel="max(0, 1 − z)");

# %% [markdown] slideshow={"slide_type": "-"}
# The green length will become a point's distance from a boundary, and the bent line the loss of a point in the margin.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# A model gives each point a score, and the sign of the score is its prediction.
#
# An SVM chooses the score so that a wide margin separates the classes.
#
# What counts is the error on fresh data, and a lower training error can come with a higher test error.

# %% [markdown]
# Start each lecture with **Run ▸ Run All Cells**, which also cures "model not found". Predict before you look. In assignments, `check` gives a verdict and `hint` a nudge.

# %% [markdown]
# ## Review, and a mock exam
#
# Once you have a few lectures behind you, come back and run this cell. It asks questions from the lectures that you have practiced, starting with those that you got wrong, and you can tick others. Before a real exam, try the timed one.

# %%
from course_lib import practice

practice()

# %% [markdown]
# ## Your progress
#
# Each `check` that you run in an assignment is remembered, and so is each practice question that you answer. Come back and run this cell, by itself, whenever you want to see how far you are. It shows a box for each task and each kind of question, which fills when you get it right.

# %% tags=["skip-execution"]
from course_lib import progress

progress()

# %% [markdown]
# ## Next
#
# [Lecture 01](01_perceptron.ipynb) builds the simplest machine that learns a boundary, the perceptron.
#
# The arc of this course follows lectures by Fayyaz Minhas (University of Warwick) and by Huiping Cao.
