// Made by `escapade-bench --hard-counts`, in about an hour: the scene, the pixel, and the range of right counts.
