"""Solutions as students write them: right ones in several styles, and one for each mistake."""

RIGHT = {
    ("code-vectors", "library"): """
        import numpy as np
        std = np.std
        angle = lambda a, b: np.arccos(np.dot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b)))
        def correlation(a, b): return np.corrcoef(a, b)[0, 1]
        def nearest(x, points): return np.argsort(((points - x) ** 2).sum(1))[0]
        """,
    ("code-vectors", "loops"): """
        import math, statistics
        def dot(a, b): return sum(x * y for x, y in zip(a, b))
        def std(x): return math.sqrt(dot(x, x) / len(x) - (sum(x) / len(x)) ** 2)
        def angle(a, b): return math.acos(dot(a, b) / math.sqrt(dot(a, a)) / math.sqrt(dot(b, b)))
        def correlation(a, b): return statistics.correlation(a.tolist(), b.tolist())
        def nearest(x, points):
            return min(range(len(points)), key=lambda i: math.dist(x, points[i]))
        """,
    ("code-vectors", "guarded"): """
        from numpy import *
        def std(x): return array([x.astype(float32).std()])
        def angle(u, v): return arccos(u @ v / (linalg.norm(u) * linalg.norm(v) + 1e-8))
        def correlation(a, b): return mean((a - mean(a)) * (b - mean(b))) / a.std() / b.std()
        def nearest(x, points):
            distances = linalg.norm(points - x, axis=1)
            return where(distances == distances.min())[0]
        """,
    ("code-kmeans", "loops"): """
        import math
        def assign(points, centers):
            indices = range(len(centers))
            return [min(indices, key=lambda j: math.dist(p, centers[j])) for p in points]
        def update(points, assignment, k):
            groups = [[p for p, a in zip(points, assignment) if a == j] for j in range(k)]
            return [tuple(sum(column) / len(group) for column in zip(*group)) for group in groups]
        def objective(points, assignment, centers):
            squares = [math.dist(p, centers[a]) ** 2 for p, a in zip(points, assignment)]
            return sum(squares) / len(points)
        def kmeans(points, centers):
            last = math.inf
            while True:
                assignment = assign(points, centers)
                centers = update(points, assignment, len(centers))
                if last - (now := objective(points, assignment, centers)) < 1e-3:
                    return [assignment, centers]
                last = now
        """,
    ("code-kmeans", "matrices"): """
        import numpy as np
        def assign(X, Z): return np.argmax(2 * X @ Z.T - (Z * Z).sum(1), axis=1)[:, None] * 1.0
        def update(X, c, k):
            members = np.eye(k)[c.ravel().astype(int)]
            return np.matrix(members.T @ X / members.sum(0)[:, None])
        def objective(X, c, Z): return np.linalg.norm(X - Z[c]) ** 2 / len(X)
        def kmeans(X, Z, max_iter=100):
            for _ in range(max_iter):
                c = assign(X, Z)
                old, Z = Z, np.asarray(update(X, c, len(Z)))
                if np.allclose(old, Z):
                    break
            return c, Z
        """,
    ("code-pca", "svd"): """
        import numpy as np
        def center(X): return (np.eye(len(X)) - 1 / len(X)) @ X
        def components(X, r): return (-np.linalg.svd(center(X))[2][:r]).tolist()
        def reconstruct(X, r):
            U, s, Vt = np.linalg.svd(center(X), full_matrices=False)
            return U[:, :r] * s[:r] @ Vt[:r] + X.mean(0)
        """,
    ("code-pca", "eig"): """
        import numpy as np
        def center(X):
            X = X.astype(float)
            X -= X.mean(0)
            return X
        def components(X, r):
            values, vectors = np.linalg.eig(np.cov(X, rowvar=False))
            return vectors[:, np.argsort(-values)[:r]].T.astype(complex)
        def reconstruct(X, r):
            V = components(X, r)
            return [X.mean(0) + V.T @ (V @ x) for x in center(X)]
        """,
    ("code-pca", "power iteration"): """
        import numpy as np
        def center(X): return X - np.average(X, axis=0)
        def components(X, r):
            X, found = center(X), []
            for _ in range(r):
                v = np.random.rand(X.shape[1])
                for _ in range(50):
                    v = X.T @ (X @ v)
                    v /= np.linalg.norm(v)
                found.append(v)
                X = X - np.outer(X @ v, v)
            return found
        def reconstruct(X, r):
            return sum(np.outer(center(X) @ v, v) for v in components(X, r)) + X.mean(0)
        """,
}

_NORM = "np.linalg.norm"
_EIGH = "np.linalg.eigh(np.cov(X.T))[1]"
_ROUND = "a = assign(P, Z); Z = update(P, a, len(Z))"
_REBUILT = "return center(X) @ V.T @ V + X.mean(0)"

# By exercise and signature, the body of a function that makes each mistake.
WRONG = {
    ("code-vectors", "std(x)"): {
        "n-minus-one": "return (float(sum((x - x.mean()) ** 2)) / (len(x) - 1)) ** 0.5",
        "variance": "return np.mean((x - x.mean()) ** 2)",
        "not-centered": f"return {_NORM}(x) / np.sqrt(len(x))",
        "undivided": "return np.sqrt(np.sum((x - x.mean()) ** 2))",
    },
    ("code-vectors", "angle(a, b)"): {
        "cosine": f"return a @ b / {_NORM}(a) / {_NORM}(b)",
        "degrees": f"return np.arccos(a @ b / {_NORM}(a) / {_NORM}(b)) * 180 / np.pi",
        "never-obtuse": f"return np.arccos(abs(a @ b) / {_NORM}(a) / {_NORM}(b))",
    },
    ("code-vectors", "correlation(a, b)"): {
        "not-centered": f"return a @ b / {_NORM}(a) / {_NORM}(b)",
        "n-minus-one": "return np.cov(a, b)[0, 1] / a.std() / b.std()",
        "covariance": "return np.mean(a * b) - a.mean() * b.mean()",
    },
    ("code-vectors", "nearest(x, P)"): {
        "manhattan": f"return np.argmin({_NORM}(P - x, 1, axis=1))",
        "inner-product": "return np.argmax([p @ x for p in P])",
        "farthest": "return np.argmax(((P - x) ** 2).sum(1))",
        "counts-from-one": "return np.argmin(((P - x) ** 2).sum(1)) + 1",
        "not-the-index": f"return min(P, key=lambda p: {_NORM}(p - x))",
    },
    ("code-kmeans", "assign(P, Z)"): {
        "manhattan": "return [np.abs(Z - p).sum(1).argmin() for p in P]",
        "counts-from-one": "return [((Z - p) ** 2).sum(1).argmin() + 1 for p in P]",
        "wrong-axis": f"return {_NORM}(P[:, None] - Z, axis=2).argmin(axis=0)",
    },
    ("code-kmeans", "update(P, a, k)"): {
        "sum-for-mean": "return np.eye(k)[a].T @ P",
        "no-axis": "return [P[a == j].mean() for j in range(k)]",
        "truncated": "Z = P[:k].copy(); Z[:] = [P[a == j].mean(0) for j in range(k)]; return Z",
    },
    ("code-kmeans", "objective(P, a, Z)"): {
        "sum": "return ((P - Z[a]) ** 2).sum()",
        "unsquared": "return np.sqrt(((P - Z[a]) ** 2).sum(1)).mean()",
        "over-entries": "return ((P - Z[a]) ** 2).mean()",
        "reassigned": "return ((P[:, None] - Z) ** 2).sum(2).min(1).mean()",
    },
    ("code-kmeans", "kmeans(P, Z)"): {
        "one-round": f"{_ROUND}; return a, Z",
        "stops-early": f"for _ in range(10): {_ROUND}\n    return a, Z",
        "manhattan": "for _ in range(30): a = abs(P[:, None] - Z).sum(2).argmin(1); "
        "Z = update(P, a, len(Z))\n    return a, Z",
        "truncated": "for _ in range(30): a = assign(P, Z); Z[:] = update(P, a, len(Z))\n"
        "    return a, Z",
        "swapped": f"for _ in range(30): {_ROUND}\n    return Z, a",
    },
    ("code-pca", "center(X)"): {
        "overall-mean": "return X - np.mean(X)",
        "row-means": "return (X.T - X.T.mean(0)).T",
        "standardized": "return (X - X.mean(0)) / X.std(0)",
    },
    ("code-pca", "components(X, r)"): {
        "not-centered": "return np.linalg.eigh(X.T @ X)[1].T[::-1][:r]",
        "ascending-order": f"return {_EIGH}[:, :r].T",
        "unsorted": "return np.linalg.eig(np.cov(X.T))[1][:, :r].T",
        "columns": f"return {_EIGH}[:, ::-1][:, :r]",
        "rows-of-eigenvectors": f"return {_EIGH}[:, ::-1][:r]",
        "sample-gram": "return np.linalg.eigh(center(X) @ center(X).T)[1].T[::-1][:r]",
    },
    ("code-pca", "reconstruct(X, r)"): {
        "mean-not-added": "V = components(X, r); return center(X) @ V.T @ V",
        "not-centered": "V = np.linalg.svd(X)[2][:r]; return X @ V.T @ V",
        "ascending-order": f"V = {_EIGH}[:, :r].T; {_REBUILT}",
        "unsorted": f"V = np.linalg.eig(np.cov(X.T))[1][:, :r].T; {_REBUILT}",
    },
}
