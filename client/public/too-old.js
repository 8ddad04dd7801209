// Written for browsers that cannot even parse the app. These two arrived with the oldest versions that can run it.
if (!(window.HTMLDialogElement && Array.prototype.findLast)) {
  document.body.removeChild(document.getElementById("root"));
  document.getElementById("too-old").removeAttribute("hidden");
}
