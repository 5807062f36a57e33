// Runs before the first paint, and in any browser, however old.
(function () {
  var root = document.documentElement;
  root.setAttribute("data-python", "");
  // If page.js has not spoken by now, it did not arrive or this browser cannot read it.
  addEventListener("load", function () {
    if (!root.getAttribute("data-python")) root.setAttribute("data-python", "failed");
  });
  try {
    root.style.colorScheme = localStorage.getItem("survival-course-theme") || "";
    // eslint-disable-next-line no-unused-vars
  } catch (blocked) {
    // The system's theme stands.
  }
})();
