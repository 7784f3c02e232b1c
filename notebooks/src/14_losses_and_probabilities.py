# %% [markdown] slideshow={"slide_type": "slide"}
# # 14 · Losses and probabilities
#
# An SVM gives a patient the score 1.0. How likely is she to be ill, and should she be treated? A score is not a probability, so how do you get one, and what do you do with it?

# %% [markdown]
# **You will learn to** work out from a loss what its model's scores mean, choose between the SVM and logistic regression, turn scores into probabilities and test them, read a ROC curve, and set a threshold from the costs of mistakes.
#
# **Before you start,** know the hinge loss and support vectors from [lecture 03](03_linear_svm.ipynb), the RBF SVM from [lecture 07](07_kernel_svm.ipynb), and cross-validation and the confusion matrix from [lecture 08](08_svms_in_practice.ipynb). Logarithms are natural ones throughout.
#
# **Time:** about 105 minutes, in two sittings: sections 1 to 4, and 5 to 7. The problems take about 50 minutes more.

# %% tags=["hide-input"]
# Imports and set-up
from importlib.util import find_spec

if not find_spec("course_lib"):
    raise ImportError(
        "course_lib is not installed in this Python. Open the course with `python start.py`. In"
        " Colab or VS Code, run `%pip install svm-course.zip`, with the path or URL of that zip."
    )

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import (
    KernelSVM,
    LinearSVM,
    answer_box,
    datasets,
    features,
    kernels,
    labs,
    plots,
    show_source,
    solvers,
)

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A score is not a probability
#
# Where two classes overlap, the same $\mathbf{x}$ is sometimes positive and sometimes negative. The most that anyone can know about its label is the **conditional probability**
#
# $$p(\mathbf{x}) = P(y = +1 \mid \mathbf{x}),$$
#
# the share of positives among all the examples that look like $\mathbf{x}$. Real data never shows us $p$, so we begin with synthetic data, for which we can derive it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Odds, log-odds and the sigmoid
#
# A probability of 0.9 means **odds** of $p/(1 - p) = 9$ to 1. Their logarithm, the **log-odds** $z$, can be any real number, as a score can. Solving for $p$ gives the **sigmoid**, or logistic function, $\sigma$:
#
# $$z = \log\frac{p}{1 - p}, \qquad p = \sigma(z) = \frac{1}{1 + e^{-z}}.$$
#
# It rises from 0 to 1 in an S-shape, with $\sigma(0) = \tfrac12$ and $\sigma(-z) = 1 - \sigma(z)$.

# %% [markdown]
# (This $\sigma$ is not lecture 08's standard deviation, lecture 13's coin or lecture 06's sigmoid kernel.)
#
# Our two classes are equally common Gaussian clouds, centered on $\mathbf{c} = (1, 1)$ and on $-\mathbf{c}$, with variance 2 in each feature. The density of the positive cloud at $\mathbf{x}$ is proportional to $\exp(-\lVert\mathbf{x} - \mathbf{c}\rVert^2/4)$, and that of the negative cloud to $\exp(-\lVert\mathbf{x} + \mathbf{c}\rVert^2/4)$. The odds at $\mathbf{x}$ are the ratio of the two. Take its logarithm and expand the squares:
#
# $$z = \frac{\lVert\mathbf{x} + \mathbf{c}\rVert^2 - \lVert\mathbf{x} - \mathbf{c}\rVert^2}{4} = \mathbf{c}\cdot\mathbf{x} = x_1 + x_2.$$

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Data with known probabilities
#
# The classes are two Gaussian clouds, for which the true probability is $p(\mathbf{x}) = \sigma(x_1 + x_2)$. We train an RBF SVM on 2,000 points.
#
# **Predict.** One test point has $p = 0.8$, and another has $p = 0.99$. How will their scores differ?
#
# <details><summary>Answer</summary>
#
# Hardly at all. Both get a score near 1, although a mistake is twenty times as likely at the first.
#
# </details>

# %%
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


X, y = datasets.blobs(2000, noise=np.sqrt(2), seed=0)
X_test, y_test = datasets.blobs(5000, noise=np.sqrt(2), seed=1)
p_test = sigmoid(X_test.sum(axis=1))
f_test = KernelSVM(kernels.RBF(gamma=1), C=1).fit(X, y).decision_function(X_test)

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the clouds, and the SVM's score against the true probability
left, right = plots.panels(2, 4.3, 3.2)
for label, name, color, marker in (1, "+1", plots.POSITIVE, "o"), (-1, "−1", plots.NEGATIVE, "s"):
    left.plot(*X[:400][y[:400] == label].T, marker, color=color, ms=3, label=name)
for level in 0.5, 0.8, 0.99:
    z = np.log(level / (1 - level))
    left.plot([z - 4.9, 6], [4.9, z - 6], color=plots.INK, lw=1)
    left.text(z - 4.9, 5.1, f"{level}", ha="center", size=9)
left.set(title="400 training points, and lines of equal p", xlabel="x₁", ylabel="x₂", xlim=(-6, 6), ylim=(-5, 6))
left.legend(loc="upper right")
right.plot(p_test[:1000], f_test[:1000], ".", color=plots.PURPLE, ms=3)
right.set(title="The scores level off at ±1", xlabel="true probability p", ylabel="score f of a test point", yticks=[-1, 0, 1]);

# %% tags=["hide-input"]
# Print the typical score at four probabilities, and the test errors
typical = {level: np.median(f_test[abs(p_test - level) < 0.01]) for level in (0.6, 0.8, 0.9, 0.99)}
print("median score:", ",  ".join(f"{score:.2f} at p = {level}" for level, score in typical.items()))
errors = np.mean(y_test * f_test <= 0), np.mean(y_test * (p_test - 0.5) <= 0)
print("test error: {:.1%} for the SVM, {:.1%} for predicting +1 where p > ½".format(*errors))
assert np.allclose([typical[0.8], typical[0.9], typical[0.99]], 1, atol=0.07) and np.allclose(errors, [0.170, 0.165], atol=0.0005)  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The Bayes classifier
#
# Predicting $+1$ at $\mathbf{x}$ is wrong with probability $1 - p$, and predicting $-1$ with probability $p$. So the best possible rule predicts $+1$ where $p > \tfrac12$. It is called the **Bayes classifier**.
#
# Its test error here is 16.5%, and the SVM's is 17.0%. As a classifier the SVM is nearly the best possible, yet its scores cannot tell 80% from 99%. The cause is its loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Surrogate losses
#
# We want few mistakes, which the 0/1 loss $[yf \le 0]$ counts. But that loss is flat except for one jump, so it gives descent no slope to follow. We minimize a convex **surrogate loss** in its place. The hinge is one, and the **logistic loss** is another:
#
# $$\begin{aligned} \ell_{\text{hinge}}(yf) &= \max(0,\ 1 - yf), \\ \ell_{\text{logistic}}(yf) &= \log(1 + e^{-yf}). \end{aligned}$$

# %%
def hinge(yf):
    return np.maximum(0, 1 - yf)


def logistic(yf):
    return np.log(1 + np.exp(-yf))

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the three losses
yf = np.linspace(-2.5, 4, 261)
ax = plots.panels(1, 6.4, 3)[0]
ax.plot([-2.5, 0, 0, 4], [1, 1, 0, 0], ":", color=plots.INK, label="0/1", zorder=3)
ax.plot(yf, hinge(yf), color=plots.PURPLE, label="hinge")
ax.plot(yf, logistic(yf), "--", color=plots.GREEN, label="logistic")
ax.set(title="Two surrogates for the 0/1 loss", xlabel="y f", ylabel="loss")
ax.legend();

# %% [markdown] slideshow={"slide_type": "-"}
# Both grow like a straight line on the wrong side. On the correct side, the hinge is exactly 0 from $yf = 1$ on, while the logistic loss keeps falling.

# %% [markdown]
# Unlike the hinge, the logistic loss dips below the 0/1 loss: at $yf = 0$ it is $\log 2 \approx 0.69$. Dividing it by $\log 2$ would make it an upper bound too, and would only rescale $C$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### What does a loss ask for?
#
# Suppose that we have endless data, and a model so flexible that it can choose its score at each $\mathbf{x}$ separately. At one $\mathbf{x}$, a share $p$ of the losses are $\ell(f)$ and the rest are $\ell(-f)$. Their mean is the **conditional risk**
#
# $$L_p(f) = p\,\ell(f) + (1 - p)\,\ell(-f).$$
#
# The score $f^*$ that minimizes it is what training aims at.

# %% [markdown]
# The regularizer has dropped out, because at a fixed $C$ the sum of the losses grows with $N$ and the regularizer does not.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The hinge asks for the sign
#
# Beyond $\pm1$, one class's loss is already 0 and the other's still grows, so the best score lies between. There both hinges are active:
#
# $$\begin{aligned} L_p(f) &= p\,(1 - f) + (1 - p)(1 + f) \\ &= 1 - (2p - 1)\,f. \end{aligned}$$
#
# This is a straight line, so its minimum is at one end: $f^* = \operatorname{sign}(2p - 1)$. That is the Bayes classifier's answer, and it holds nothing else about $p$.

# %% [markdown]
# Lecture 08 met this line when it chose class weights. At $p = \tfrac12$ it is level, and every score from $-1$ to 1 is equally good.
#
# The logistic loss is smooth, so we can set a derivative to zero. Its slope is $\ell'(u) = -e^{-u}/(1 + e^{-u}) = -\sigma(-u)$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The logistic loss asks for the log-odds
#
# With $\ell'(u) = -\sigma(-u)$ and $\sigma(-f) = 1 - \sigma(f)$,
#
# $$\begin{aligned} L_p'(f) &= -p\,\bigl(1 - \sigma(f)\bigr) + (1 - p)\,\sigma(f) \\ &= \sigma(f) - p. \end{aligned}$$
#
# The slope is zero where $\sigma(f) = p$. So $f^* = \log\frac{p}{1 - p}$, and the sigmoid turns this score back into the probability.

# %% [markdown]
# To check both results, try every score on a fine grid, and keep the best.

# %%
candidates = np.linspace(-5, 5, 10_001)


def conditional_risk(loss, p):
    return p * loss(candidates) + (1 - p) * loss(-candidates)


for p in 0.3, 0.6, 0.9:
    best = [candidates[conditional_risk(loss, p).argmin()] for loss in (hinge, logistic)]
    print(f"p = {p}:  hinge {best[0]:+.2f}   logistic {best[1]:+.2f}   log-odds {np.log(p / (1 - p)):+.2f}")
    assert np.allclose(best, [np.sign(2 * p - 1), np.log(p / (1 - p))], atol=1e-3)  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the conditional risks, with a dot at each minimum
titles = "Hinge: the minimum stays at 1", "Logistic: the minimum moves with p"
for ax, loss, title in zip(plots.panels(2, 4.3, 3), (hinge, logistic), titles, strict=True):
    for p, color, style in (0.6, plots.RED, ":"), (0.8, plots.INK, "--"), (0.95, plots.GREEN, "-"):
        risk = conditional_risk(loss, p)
        ax.plot(candidates, risk, style, color=color, label=f"p = {p}")
        ax.plot(candidates[risk.argmin()], risk.min(), "o", color=color, ms=8)
    ax.set(title=title, xlabel="score f", ylabel="conditional risk", xlim=(-1.5, 4), ylim=(0, 2))
plots.legend(ax);

# %% [markdown] slideshow={"slide_type": "-"}
# Both minimizers have the sign of $2p - 1$, so both losses lead to the Bayes classifier. Only the logistic one also records $p$.

# %% [markdown]
# A loss whose minimizer always has the right sign is called **classification-calibrated**. Peter Bartlett, Michael Jordan and Jon McAuliffe (2006) showed that a convex loss has this property exactly when it has a derivative at 0, and that derivative is negative. The perceptron's loss, $\max(0, -yf)$, fails the test, and indeed $f = 0$ minimizes its conditional risk whatever $p$ is.
#
# Remember what we assumed. A real SVM has limited data and a regularizer, so its score cannot jump from $-1$ to $+1$. It climbs gradually, as in section 1's figure, and a linear SVM's score never levels off at all. A larger score therefore usually does mean a larger $p$. But the shape of that relation is an accident of the kernel and of $C$, and section 5 will have to measure it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Logistic regression beside the SVM
#
# Put the logistic loss in place of the hinge, and the linear SVM becomes **logistic regression**. Despite its name, it is a classifier.
#
# | Logistic regression | |
# |---|---|
# | Representation | $f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b$; estimate $p$ by $q = \sigma(f)$ |
# | Evaluation | $\tfrac12\lVert\mathbf{w}\rVert^2 + C\sum_i \log(1 + e^{-y_i f(\mathbf{x}_i)})$ |
# | Optimization | Any method for a smooth convex function, such as Newton's (section 5) |

# %% [markdown]
# From here on, $p$ is the true probability and $q$ is a model's estimate of it.
#
# Statisticians reach the same loss by another road. The model gives the label $+1$ the probability $\sigma(f)$, and the label $-1$ the probability $\sigma(-f)$. Either way the observed label gets $\sigma(yf)$, and $-\log\sigma(yf)$ is the logistic loss. So minimizing the summed loss maximizes the product of these probabilities, which is called the **likelihood** of the training labels.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** The true log-odds of our clouds are $x_1 + x_2$. Which $\mathbf{w}$ should logistic regression find? Will the linear SVM find the same?
#
# <details><summary>Answer</summary>
#
# It should find about $(1, 1)$, since its score aims at the log-odds. The SVM finds nearly the same direction, and so the same boundary, but nothing ties its length to the log-odds.
#
# </details>

# %%
regression = LogisticRegression(C=1, tol=1e-10).fit(X, y)
line = LinearSVM(C=1).fit(X, y)

# %% slideshow={"slide_type": "fragment"} tags=["hide-input"]
# Print both models
for name, model in ("logistic regression", regression), ("linear SVM", line):
    print(f"{name:20} w = {model.coef_[0].round(2)}  b = {model.intercept_[0]:.2f}  test error {1 - model.score(X_test, y_test):.1%}")
assert np.allclose(regression.coef_, 1, atol=0.16) and (line.coef_ < 0.75 * regression.coef_).all()  # guard
assert abs(regression.score(X_test, y_test) - line.score(X_test, y_test)) < 0.003  # guard

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Probabilities cost sparsity
#
# Set the gradient of logistic regression's objective to zero. As for the SVM, the weights are a combination of the examples:
#
# $$\mathbf{w} = \sum_i \alpha_i\mathbf{x}_i, \qquad \alpha_i = C\,y_i\,\sigma\bigl(-y_i f(\mathbf{x}_i)\bigr).$$
#
# In both models $|\alpha_i|$ is $C$ times the steepness of the loss at example $i$. The hinge is flat beyond 1, but the logistic loss is nowhere flat. So *every* example is a support vector.

# %% [markdown]
# In detail, the gradient in $\mathbf{w}$ is $\mathbf{w} + C\sum_i \ell'\bigl(y_i f(\mathbf{x}_i)\bigr)\,y_i\mathbf{x}_i$, and $\ell'(u) = -\sigma(-u)$. The hinge has no single steepness at its kink, so an SVM's example with $yf = 1$ may have any $|\alpha_i|$ from 0 to $C$.

# %%
alpha = y * sigmoid(-y * regression.decision_function(X))  # C = 1
print("Σ αᵢxᵢ =", (alpha @ X).round(2), " w =", regression.coef_[0].round(2))
assert np.allclose(alpha @ X, regression.coef_[0], atol=1e-3) and alpha.all() and len(line.support_) == 735  # guard

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the size of each example's α against its y f
fits = [("SVM", line, line.alpha_, plots.PURPLE), ("Logistic", regression, alpha, plots.GREEN)]
for ax, (name, model, weights, color) in zip(plots.panels(2, 4.3, 2.8), fits, strict=True):
    ax.plot(y * model.decision_function(X), abs(weights), ".", color=color, ms=4)
    ax.set(title=f"{name}: {np.count_nonzero(weights):,} of {len(y):,} α's are not 0", xlabel="y f", ylabel="|α|", xlim=(-4, 6), xticks=[-3, -1, 0, 1, 3, 5])

# %% [markdown]
# With a linear model this hardly matters, since we store only $\mathbf{w}$. With a kernel it does. The representer theorem holds for any loss, so **kernel logistic regression** exists, but each of its predictions needs a kernel value for all $N$ training examples.
#
# The flat part of the hinge thus has two effects. It lets the SVM forget the examples that are clear of the margin, and it removes any reason to score a very safe point above a fairly safe one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Which should you use?
#
# | | SVM | Logistic regression |
# |---|---|---|
# | The score aims at | the sign of $2p - 1$ | the log-odds |
# | The solution rests on | the support vectors | every example |
# | The objective | has kinks | is smooth |
# | Probabilities | need a second step | are built in |
#
# Their accuracies are usually close. For a linear model with probabilities, start with logistic regression. With a kernel, the SVM's sparsity makes training and prediction cheaper.

# %% [markdown]
# Built-in probabilities are not always right. Logistic regression did well here because the true log-odds are linear in $\mathbf{x}$. If they are not, or if a small $C$ shrinks $\mathbf{w}$, its $q$ will be off too. We need a way to test probabilities, and it must work without knowing $p$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Judging probabilities
#
# It should rain on 70% of the days for which the forecast says 70%. Likewise, a model is **calibrated** if, among the examples to which it gives the probability $q$, a share $q$ are positive.
#
# To test that, sort held-out examples by $q$, and cut them into ten equal bins. A **reliability diagram** plots each bin's share of positives against its mean $q$. A calibrated model follows the diagonal.

# %% [markdown]
# (This is a different property from section 2's *classification-calibrated*, which is about a loss.) We test three sets of predictions: those of logistic regression, the RBF SVM's scores pushed through the sigmoid as if they were log-odds, and a constant $\tfrac12$.

# %%
def reliability(q, y):
    bins = np.array_split(np.argsort(q, kind="stable"), 10)
    return [q[rows].mean() for rows in bins], [np.mean(y[rows] == 1) for rows in bins]


predictions = {
    "logistic regression": sigmoid(regression.decision_function(X_test)),
    "σ(SVM score)": sigmoid(f_test),
    "always ½": np.full(len(y_test), 0.5),
}

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw a reliability diagram for each
def draw_reliability(named, y):
    for ax, (name, q) in zip(plots.panels(len(named), 3.1, 3), named.items(), strict=True):
        ax.plot([0, 1], [0, 1], "--", color=plots.GRAY, lw=1)
        ax.plot(*reliability(q, y), "o-", color=plots.GREEN, ms=5)
        ax.set(title=name, xlabel="mean prediction q", ylabel="share of positives", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


draw_reliability(predictions, y_test);
said, seen = np.array(reliability(predictions["σ(SVM score)"], y_test))  # guard
assert np.allclose(said[-4:], 0.74, atol=0.01) and np.allclose([seen[-4:].min(), seen[-4:].max()], [0.82, 0.93], atol=0.005)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# Logistic regression is calibrated. The SVM's curve is steeper than the diagonal, so it is **underconfident**: in the four bins where it says about 0.74, from 82% to 93% are positive. An **overconfident** model's curve is flatter than the diagonal.

# %% [markdown]
# Even a calibrated model's dots scatter. By lecture 08's formula, a share measured on a bin of 500 has a standard error of up to $\sqrt{0.25/500} \approx 0.02$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Log loss and Brier score
#
# Always saying $\tfrac12$ is calibrated too, and useless. So we also want a number that rewards telling the classes apart. With the **target** $t = 1$ for a positive and $t = 0$ for a negative, average one of these over held-out examples:
#
# $$\begin{aligned} \textbf{log loss:}\quad & {-t}\log q - (1 - t)\log(1 - q), \\ \textbf{Brier score:}\quad & (q - t)^2. \end{aligned}$$
#
# For both, lower is better.

# %%
def report(name, q, y):
    t = (y == 1).astype(float)
    log_loss = -np.mean(t * np.log(q) + (1 - t) * np.log(1 - q))
    print(f"{name:20} log loss {log_loss:.3f}   Brier score {np.mean((q - t) ** 2):.3f}")

# %% slideshow={"slide_type": "fragment"} tags=["hide-input"]
# Report on the true probabilities, and on the three sets of predictions
for name, chances in ({"the true p": p_test} | predictions).items():
    report(name, chances, y_test)
from sklearn.metrics import log_loss  # guard

assert np.allclose([log_loss(y_test, each) for each in (p_test, *predictions.values())], [0.375, 0.377, 0.472, 0.693], atol=0.0006)  # guard

# %% [markdown]
# Even the true $p$ has a log loss of 0.375, because the labels are random. Logistic regression is only 0.002 above that. The constant scores $\log 2 = 0.693$, which is the baseline to beat when the classes are equally common.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Both reward the truth
#
# Where the true probability is $p$, the expected Brier score of saying $q$ is
#
# $$p\,(1 - q)^2 + (1 - p)\,q^2 = (q - p)^2 + p\,(1 - p).$$
#
# It is least at $q = p$. So is the log loss, which is the logistic loss written in $q = \sigma(f)$. A measure with this property is called a **proper scoring rule**.

# %% [markdown]
# The two differ in how they treat a confident mistake. Giving a positive example $q = 0.001$ costs less than 1 in the Brier score, but 6.9 in log loss, and $q = 0$ costs infinitely much. Accuracy cannot judge probabilities at all, since it is the same for $q = 0.51$ as for $q = 0.99$.
#
# *This is a good place to end the first sitting.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Platt scaling
#
# An SVM's score is not the log-odds, but it may be roughly a linear function of them. John Platt (1999) proposed to keep the trained SVM, and learn two more numbers, a slope $A$ and a shift $B$:
#
# $$q = \sigma(Af + B).$$
#
# This is **Platt scaling**. It is logistic regression with one feature, the score. We choose $A$ and $B$ to minimize the log loss.

# %% [markdown]
# Two precautions make it work: one about the scores that we fit to, and one about the targets.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Use held-out scores
#
# Training pushed the training examples toward $yf \ge 1$, so their scores look more reliable than a new example's will be.
#
# So fit $A$ and $B$ on a validation set, or cross-validate: give each example the score from the SVM that was trained on the other folds. Then train the final SVM on all the examples.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Smooth the targets
#
# If the scores happen to separate the classes, the log loss keeps falling as $A \to \infty$, and the model claims a certainty that no finite sample can justify. So with $N_+$ positives and $N_-$ negatives, Platt replaces the targets 1 and 0 by
#
# $$t_+ = \frac{N_+ + 1}{N_+ + 2}, \qquad t_- = \frac{1}{N_- + 2}.$$

# %% [markdown]
# These are the shares of positives that you would get by adding one imaginary example of each label to each class, an estimate known as Laplace's rule of succession. Eight positives get the target 0.9, and a thousand get 0.999, so the smoothing fades as the evidence grows.
#
# ### The loss to minimize
#
# Collect the unknowns in $\boldsymbol\theta = (A, B)$, and let the matrix $F$ have the rows $(f_i, 1)$. Then $\mathbf{z} = F\boldsymbol\theta$ holds the predicted log-odds, and $q_i = \sigma(z_i)$. Since $\log q = z - \log(1 + e^z)$ and $\log(1 - q) = -\log(1 + e^z)$, the summed log loss is
#
# $$J(\boldsymbol\theta) = \sum_i \bigl(\log(1 + e^{z_i}) - t_i z_i\bigr).$$
#
# The slope of term $i$ in $z_i$ is $q_i - t_i$, just as it was $\sigma(f) - p$ in section 2. Since $\sigma'(z) = \sigma(z)(1 - \sigma(z))$, the term's second derivative is $q_i(1 - q_i)$, which is positive. So each term is convex in $z_i$, and as $z_i$ is linear in $\boldsymbol\theta$, $J$ is convex.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Newton's method
#
# With $F_i = (f_i, 1)$, the chain rule gives the gradient of the summed log loss $J$ in $\boldsymbol\theta = (A, B)$, and its $2 \times 2$ matrix of second derivatives, the **Hessian**:
#
# $$\begin{aligned} \nabla J &= \sum_i (q_i - t_i)\,F_i, \\ H &= \sum_i q_i(1 - q_i)\,F_iF_i^\top. \end{aligned}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# After a small step $\mathbf{s}$, the gradient is about $\nabla J + H\mathbf{s}$. **Newton's method** takes the step that makes this zero, and repeats: $\boldsymbol\theta \leftarrow \boldsymbol\theta - H^{-1}\nabla J$.

# %% [markdown]
# In $H$, each $F_i$ is a column, so $F_iF_i^\top$ is a $2 \times 2$ matrix. There is no learning rate to choose. Far from the minimum a step can overshoot, so the code halves any step that would raise $J$. In it, `np.logaddexp(0, z)` is $\log(1 + e^z)$, computed without overflow, and `lstsq` solves the two linear equations.

# %%
show_source(solvers.platt)

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# ### Calibrate an SVM
#
# The lab trains an RBF SVM on 200 points of our clouds.
#
# **Predict.** We make it overfit, with $C = 100$ and $\gamma = 10$, and fit the sigmoid to its *training* scores. Will the test log loss beat the 0.693 of always saying $\tfrac12$?
#
# <details><summary>Answer</summary>
#
# No, it is 1.069. Nearly every training score has the right sign, so the sigmoid is steep, and its confident mistakes on new points are costly. Held-out scores give 0.620.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.calibration()

# %% [markdown]
# On the left, each gray dot is a test point, at its score and its true probability. The purple sigmoid should run through the middle of the dots. Things to try:
#
# 1. The lab opens with $\sigma(f)$, which is underconfident. Fit $A$ and $B$ to **held-out scores**. The reliability curve moves to the diagonal, and the log loss falls from 0.448 to 0.400.
# 2. Lower $C$ to 0.01. The scores shrink, $A$ grows from 1.80 to 9.10 to make up for it, and the log loss is about the same. The size of a raw score says little until it has been calibrated.
# 3. Set $C = 100$ and $\gamma = 10$, and switch between **training scores** and **held-out scores**. The first choice is badly overconfident: its top bin says almost 100%, and only 68% are positive. The second is cautious, but its log loss of 0.620 is still poor. Points with the same score have very different $p$, and the reliability curve turns back at both ends, because this model's largest scores are not its safest. No sigmoid can straighten that.
#
# So calibration cannot mend a bad model, or bring back what the hinge has flattened. Tune $C$ and $\gamma$ first, and calibrate afterward.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Real data: peptides
#
# A peptide is a short chain of amino acids, and some peptides kill bacteria. We have 3,696, each labeled antimicrobial ($+1$) or presumed inactive, and described by its shares of the 20 amino acids. A laboratory wants to know which ones are worth testing.

# %% [markdown]
# The table comes from the modlAMP package of Alex Müller, Gisela Gabernet and Gisbert Schneider (BSD-3-Clause). [Lecture 11](11_sequences_and_trees.ipynb) studies it closely. It has many near twins, so the results below hold for more peptides from the same catalogs, and would be too hopeful for wholly new kinds.
#
# We train an RBF SVM on three quarters of the table. Then `cross_val_predict` trains a fresh copy of it for each fold, and collects the held-out scores.

# %%
sequences, activity = datasets.peptides()
rows, rows_test, labels, labels_test = train_test_split(
    features.composition(sequences), activity, test_size=0.25, stratify=activity, random_state=0)
svm = make_pipeline(StandardScaler(), KernelSVM(kernels.RBF(gamma=0.05), C=10, progress=False)).fit(rows, labels)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
assert (len(activity), len(labels_test), np.sum(labels_test == 1)) == (3696, 924, 508)  # guard

# %% slideshow={"slide_type": "-", "code": true}
held_out = cross_val_predict(svm, rows, labels, cv=folds, method="decision_function")
A, B = solvers.platt(held_out, labels)
scores = svm.decision_function(rows_test)
q = sigmoid(A * scores + B)
print(f"A = {A:.2f}, B = {B:.2f}")

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# On the test peptides, compare with no fit, and with a fit to the training scores
A_train, B_train = solvers.platt(svm.decision_function(rows), labels)
rivals = {"σ(f), not fitted": sigmoid(scores), "training scores": sigmoid(A_train * scores + B_train), "held-out scores": q}
for name, chances in rivals.items():
    report(name, chances, labels_test)
draw_reliability(rivals, labels_test);
assert np.allclose([log_loss(labels_test, each) for each in rivals.values()], [0.363, 0.407, 0.304], atol=0.0006)  # guard

# %% [markdown] slideshow={"slide_type": "-"}
# The plain sigmoid is underconfident, and the one fitted to training scores is overconfident.

# %% [markdown]
# By the log loss, fitting to training scores is worse than no fit at all. By the Brier score, which is milder on confident mistakes, it is a little better. Held-out scores are best by both, and bring the log loss down from 0.363 to 0.304.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### In scikit-learn
#
# `CalibratedClassifierCV` wraps any classifier in these same steps. It minimizes the same loss by another method, so it makes an independent check.

# %% slideshow={"slide_type": "-", "code": true}
calibrated = CalibratedClassifierCV(svm, method="sigmoid", cv=folds, ensemble=False)
theirs = calibrated.fit(rows, labels).predict_proba(rows_test)[:, 1]
print("the same probabilities, to six decimals:", np.abs(theirs - q).max() < 5e-7)

# %%
assert np.abs(theirs - q).max() < 5e-7  # guard

# %% [markdown]
# Without `ensemble=False`, it keeps all five SVMs, fits a sigmoid to each one's held-out fold, and averages the five probabilities. Like Platt's paper, it writes the sigmoid as $1/(1 + e^{Af + B})$, so its $A$ and $B$ are the negatives of ours. Older code uses `SVC(probability=True)`, which also runs Platt scaling on five folds, and which scikit-learn 1.9 deprecates.
#
# Notice that $q = \tfrac12$ at $f = -B/A$, and not at $f = 0$. Near the boundary, the calibrated model and the SVM can therefore predict different classes.
#
# If the reliability curve is still bent after Platt scaling, a sigmoid has the wrong shape for your scores. `method="isotonic"` fits any rising function instead, and needs more data to do it. You will write it in assignment 9.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. The ROC curve
#
# To act, we predict $+1$ when the score exceeds a **threshold**. Each threshold gives a confusion matrix, and two rates:
#
# $$\begin{aligned} \textbf{true positive rate} &= \text{TP}/N_+, \\ \textbf{false positive rate} &= \text{FP}/N_-. \end{aligned}$$
#
# Lowering the threshold raises both from 0 to 1. The **ROC curve** plots the first against the second.

# %% [markdown]
# The true positive rate is lecture 08's recall. The name ROC, for *receiver operating characteristic*, comes from radar.

# %% [markdown] slideshow={"slide_type": "fragment"}
# To draw the curve, go down the examples from the highest score to the lowest. Step up by $1/N_+$ at each positive, and right by $1/N_-$ at each negative.

# %% [markdown]
# Examples with equal scores take their steps together, as one straight segment. A perfect ranking goes all the way up before it turns right, and a random one stays near the diagonal.

# %% slideshow={"slide_type": "slide"} tags=["hide-input"]
# Draw the ROC curves of eight examples and of the test peptides
ranked = np.array([1, 1, -1, 1, -1, -1, 1, -1])
left, right = plots.panels(2, 3.9, 3.5)
for ax, truth, values in (left, ranked, -np.arange(8)), (right, labels_test, scores):
    false_rate, true_rate, _ = roc_curve(truth, values)
    ax.plot(false_rate, true_rate, color=plots.GREEN, lw=2.5)
    ax.fill_between(false_rate, true_rate, color=plots.GREEN, alpha=0.15)
    ax.set(xlabel="false positive rate", ylabel="true positive rate", xticks=np.linspace(0, 1, 5), yticks=np.linspace(0, 1, 5))
left.set_title("From the top score:  + + − + − − + −")
left.grid(True, color=plots.GRAY, lw=0.6, alpha=1)
right.plot([0, 1], [0, 1], "--", color=plots.GRAY, lw=1, label="guessing")
right.plot(np.mean(scores[labels_test == -1] > 0), np.mean(scores[labels_test == 1] > 0), "o", color=plots.INK, label="threshold f = 0")
right.set_title("The 924 test peptides")
assert roc_auc_score(ranked, -np.arange(8)) == 12 / 16  # guard
right.legend(loc=(0.42, 0.1));

# %% [markdown] slideshow={"slide_type": "-"}
# On the left, each row of the grid belongs to a positive, and each column to a negative. A cell is under the curve if its positive came before its negative, as 12 of the 16 did.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The area is a probability
#
# So the **area under the curve**, or **AUC**, is the share of the pairs that are ranked correctly. For a random positive $\mathbf{x}_+$ and a random negative $\mathbf{x}_-$,
#
# $$\text{AUC} = P\bigl(f(\mathbf{x}_+) > f(\mathbf{x}_-)\bigr).$$
#
# A tie counts as half. Guessing gives 0.5, and a perfect ranking gives 1.

# %% slideshow={"slide_type": "-", "code": true}
gaps = scores[labels_test == 1, None] - scores[labels_test == -1]
print(f"pairs in the right order: {np.mean(gaps > 0) + np.mean(gaps == 0) / 2:.4f}")
print(f"area under the curve:     {roc_auc_score(labels_test, scores):.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict.** Platt scaling lowered the peptides' log loss from 0.363 to 0.304. What did it do to their AUC of 0.943?
#
# <details><summary>Answer</summary>
#
# Nothing. With $A > 0$ the sigmoid is a rising function, so it changes the order of no pair. The AUC measures ranking alone, and says nothing about calibration.
#
# </details>

# %%
print(f"AUC of the probabilities: {roc_auc_score(labels_test, q):.4f}")
assert np.allclose([roc_auc_score(labels_test, q), roc_auc_score(labels_test, scores)], np.mean(gaps > 0) + np.mean(gaps == 0) / 2, atol=1e-9, rtol=0)  # guard
assert round(roc_auc_score(labels_test, q), 3) == 0.943  # guard

# %% [markdown]
# Each rate is measured within one class, so the ROC curve does not depend on how rare the positives are. That makes it easy to compare across data sets, but it can flatter a model. With one positive in a thousand, a false positive rate of only 1% means about ten false alarms for every positive that there is to find. For a rare class, look at lecture 08's precision–recall curve too.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Thresholds from costs
#
# Let a false alarm cost $c_{\text{FP}}$, a miss $c_{\text{FN}}$, and a right answer nothing. At an example with probability $p$, predicting $+1$ has the expected cost $(1 - p)\,c_{\text{FP}}$, and predicting $-1$ has $p\,c_{\text{FN}}$. The first is smaller when
#
# $$p > \frac{c_{\text{FP}}}{c_{\text{FP}} + c_{\text{FN}}}.$$
#
# Equal costs give the Bayes classifier's threshold of $\tfrac12$.

# %% [markdown]
# This is the threshold that lecture 08 built into the SVM with class weights. There, new costs meant training a new model. With calibrated probabilities, we put $q$ for $p$ and move one number. Each example may even have costs of its own.
#
# That answers the opening question. The patient's score of 1.0 means the probability $\sigma(A + B)$, with $A$ and $B$ fitted to held-out patients. Treat her if that exceeds the threshold set by the costs of a needless treatment and of a missed illness.

# %% [markdown] slideshow={"slide_type": "slide", "answer": "later"}
# **Predict.** Testing an inactive peptide wastes 1 unit of work. Overlooking an antimicrobial one costs 9. Should the laboratory test a peptide with $q = 0.2$?
#
# <details><summary>Answer</summary>
#
# Yes, although it is probably inactive. Testing has an expected cost of $0.8 \times 1$, and skipping it $0.2 \times 9 = 1.8$. The threshold is $1/(1 + 9) = 0.1$.
#
# </details>

# %% slideshow={"slide_type": "slide"}
labs.thresholds(q, labels_test)

# %% tags=["hide-input"]
# Print the mistakes and the mean cost at two thresholds, if a miss costs 9
for threshold in 0.5, 0.1:
    misses, alarms = np.sum(q[labels_test == 1] <= threshold), np.sum(q[labels_test == -1] > threshold)
    print(f"threshold {threshold}: {misses} misses and {alarms:3} false alarms, mean cost {(9 * misses + alarms) / len(q):.3f}")
    assert (misses, alarms) == {0.5: (59, 56), 0.1: (11, 184)}[threshold]  # guard
tried = labs.thresholds(q, labels_test)  # guard
tried.controls["miss"].value = 9  # guard
assert (tried.readout["mean cost"], tried.readout["lowest on the curve"]) == ("0.635", "0.288")  # guard

# %% [markdown]
# The lab shows the 924 test peptides, and a false alarm always costs 1. The dashed red line marks the formula's threshold. Things to try:
#
# 1. Sweep the threshold. The dot runs along the ROC curve, which itself never moves. With equal costs, the purple cost curve has a wide, flat bottom around 0.5.
# 2. Type 9 as the cost of a miss. The threshold 0.5 now costs 0.635 for each peptide. Move it to the red line at 0.1, and the cost falls by half, to 0.306. The misses fall from 59 to 11, and the false alarms rise from 56 to 184. The model makes more mistakes, but cheaper ones.
# 3. Suppose instead that tests are expensive, and set the cost of a miss to 0.25. The red line moves to 0.8, and the bottom of the curve moves to the right too.
#
# In step 2 the lowest point of the curve, 0.288, is a little below the cost at the red line. Our $q$ is not exactly $p$, and the curve is noisy, since every miss moves it by 0.01. But we could only find that lowest point by looking at the test labels, and the formula needed none. If you would rather search for a threshold, search on validation data.
#
# One caution remains. Probabilities are calibrated for the mix of classes on which they were fitted. Over half of our peptides are antimicrobial, and in nature far fewer are. Problem 5 corrects for that.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A loss decides what the score means. The hinge aims at the sign of $2p - 1$, and the logistic loss at the log-odds. The hinge's flat part gives sparsity, and loses the probability.
# - Platt scaling fits $q = \sigma(Af + B)$ to held-out scores, with smoothed targets.
# - Judge probabilities by a reliability diagram, and by the log loss or the Brier score.
# - The AUC is the probability that a positive outscores a negative. It ignores calibration.
# - Predict $+1$ when $q > c_{\text{FP}}/(c_{\text{FP}} + c_{\text{FN}})$.

# %% [markdown]
# ## Problems
#
# **1. The squared hinge.** scikit-learn's `LinearSVC` uses by default the loss $\max(0, 1 - yf)^2$. Find the score that minimizes its conditional risk. Could you recover $p$ from that score?
#
# <details><summary>Hint</summary>
#
# Put this loss into section 2's conditional risk, $L_p(f) = p\,\ell(f) + (1 - p)\,\ell(-f)$. Show first that the best score lies between $-1$ and 1, where you can drop the $\max$ and differentiate.
#
# </details>
#
# <details><summary>Solution</summary>
#
# As with the hinge, going beyond $\pm1$ only adds loss. Between, $L_p(f) = p(1 - f)^2 + (1 - p)(1 + f)^2$, whose derivative is $-2p(1 - f) + 2(1 - p)(1 + f) = 2(f + 1 - 2p)$. So $f^* = 2p - 1$, and $p = (f^* + 1)/2$.
#
# This loss is flat beyond 1, yet it keeps the probability. There is no contradiction with section 3: its $f^*$ reaches the flat part only where $p$ is 0 or 1, so wherever the classes overlap, every example is a support vector. A linear model's scores do leave $[-1, 1]$, so in practice you would have to clip them.
#
# </details>

# %% [markdown]
# **2. A small hinge risk is enough.** At a point with $p > \tfrac12$, a model's score has the wrong sign: $f < 0$. How much more often is it wrong there than the Bayes classifier? Show that its conditional hinge risk exceeds the least possible one by at least as much.
#
# <details><summary>Hint</summary>
#
# Each classifier is wrong whenever the label is the one that it did not predict. For the hinge risk, use section 2's straight line, and compare its values for $f < 0$ with its minimum.
#
# </details>
#
# <details><summary>Solution</summary>
#
# It is wrong with probability $p$, and the Bayes classifier with probability $1 - p$. The excess is $2p - 1$.
#
# The hinge risk is $1 - (2p - 1)f$ from $-1$ to 1, and still larger below $-1$. So it is at least 1 when $f < 0$. Its minimum, at $f = 1$, is $1 - (2p - 1)$, and the excess is at least $2p - 1$.
#
# The case $p < \tfrac12$ is the mirror image, and where the sign is right there is no excess error. Now average over $\mathbf{x}$. A model whose true hinge risk is within $\varepsilon$ of the least possible has an error within $\varepsilon$ of the Bayes classifier's. This result of Tong Zhang (2004) is what justifies training on the surrogate.
#
# </details>

# %% [markdown]
# **3. Platt scaling by hand.** Eight held-out positives all have the score $+1$, and three negatives all have $-1$. Find $A$ and $B$. Which probability does a score of 0 get? What would happen without smoothing?
#
# <details><summary>Hint</summary>
#
# Begin with section 5's smoothed targets, $t_+$ and $t_-$. There are two unknowns and only two different scores, so the sigmoid can meet both targets exactly. Write those two equations in log-odds.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 3. Run it unopened: its code holds the answers
answer_box({"$A$ and $B$": (np.log(6), np.log(3 / 2)), "The probability at a score of 0": 3 / 5})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The targets are $t_+ = 9/10$ and $t_- = 1/5$. With only two different scores, two unknowns can make $q = t$ at both, and the gradient is then zero. In log-odds, $A + B = \log 9$ and $-A + B = -\log 4$. So $A = \log 6 \approx 1.79$ and $B = \log 1.5 \approx 0.405$, which `solvers.platt([1] * 8 + [-1] * 3, [1] * 8 + [-1] * 3)` confirms. A score of 0 has odds of 1.5, so $q = 0.6$.
#
# The targets 1 and 0 have infinite log-odds. The loss would have no minimum, and $A$ would grow for as long as the solver ran.
#
# </details>

# %% [markdown]
# **4. An AUC by hand.** Three positives score 2, 0.5 and $-1$, and two negatives score 0.5 and $-2$. Find the AUC. What becomes of the AUC, and of the accuracy at the threshold 0, if you subtract 10 from every score? What is the AUC if you negate every score?
#
# <details><summary>Hint</summary>
#
# List every pair of a positive and a negative, and count a tie as half, as in section 6. For each change to the scores, ask which pairs change their order, and which scores cross 0.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 4. Run it unopened: its code holds the answers
answer_box({
    "The AUC": 3 / 4,
    "After subtracting 10: the AUC, and the accuracy as a share": (3 / 4, 2 / 5),
    "After negating: the AUC": 1 / 4,
})

# %% [markdown]
# <details><summary>Solution</summary>
#
# Of the six pairs, the score 2 wins two, the score 0.5 wins one and ties one, and the score $-1$ wins one. The AUC is $4.5/6 = 0.75$.
#
# Subtracting 10 changes no order, so the AUC stays. But everything is now called negative, and the accuracy falls from 3 of 5 to 2 of 5. A good AUC does not promise a good threshold. Negating swaps the wins and the losses, which gives $1 - 0.75 = 0.25$.
#
# </details>

# %% [markdown]
# **5. A rarer class.** A model was calibrated on data in which half of the examples are positive. You use it where only 1% are, though each class looks as it did before. It reports $q = 0.9$. What is the right probability? Which of $A$ and $B$ should change?
#
# <details><summary>Hint</summary>
#
# Work with the odds, $q/(1 - q)$: the number of positives at $\mathbf{x}$ for each negative there. By what factor does the new mix of classes change them? Then recall that $Af + B$ is their logarithm.
#
# </details>

# %% tags=["hide-input"]
# Answer box for problem 5. Run it unopened: its code holds the answers
answer_box({"The right probability": 9 / 108})

# %% [markdown]
# <details><summary>Solution</summary>
#
# The odds at $\mathbf{x}$ are the number of positives there divided by the number of negatives. That is the ratio of the two classes' densities, as in section 1, times the overall odds of a positive. The densities have not changed, and the overall odds have fallen from 1 to $1/99$. So the odds of 9 become $9/99$, and the probability is $9/108 \approx 8.33\%$.
#
# Dividing all odds by 99 subtracts $\log 99 \approx 4.6$ from all log-odds. So subtract that from $B$, and leave $A$ alone. The ROC curve does not change.
#
# </details>

# %%
assert np.isclose(candidates[conditional_risk(lambda u: hinge(u) ** 2, 0.8).argmin()], 0.6)  # guard
assert np.isclose(conditional_risk(hinge, 0.8)[candidates < 0].min() - conditional_risk(hinge, 0.8).min(), 0.6, atol=1e-3)  # guard
assert np.allclose(solvers.platt([1] * 8 + [-1] * 3, [1] * 8 + [-1] * 3), np.log([6, 1.5]))  # guard
assert np.isclose(roc_auc_score([1, 1, 1, -1, -1], [2, 0.5, -1, 0.5, -2]), 0.75)  # guard
assert np.isclose(sigmoid(np.log(9) - np.log(99)), 9 / 108)  # guard

# %% [markdown]
# ## Practice
#
# These questions are like those of a written exam: work on paper, with no calculator, then type your answer. Each comes in many variants, and a wrong answer is told what probably went wrong.

# %%
from course_lib import practice

practice("14")

# %% [markdown]
# ## Next
#
# In [assignment 9](assignments/a9_probabilities.ipynb) you calibrate a digit reader in two ways, let it pass doubtful cases to a person, and adapt it to a new mix of classes.
#
# [Lecture 09](09_large_data.ipynb) asks what to do when the Gram matrix is too large to compute, and [lecture 10](10_regularized_risk_family.ipynb) tries more losses and other regularizers.
#
# The original is John Platt, *Probabilistic Outputs for Support Vector Machines and Comparisons to Regularized Likelihood Methods* (1999). For section 3's trade-off between sparsity and probabilities, read Peter Bartlett and Ambuj Tewari, *Sparseness vs Estimating Conditional Probabilities* (2007), and for section 6, Tom Fawcett, *An Introduction to ROC Analysis* (2006).
