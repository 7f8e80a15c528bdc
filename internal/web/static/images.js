// Images stay on their publishers' servers, and some do not load. Such an image goes, with its credit.

function removeIfBroken(image) {
  if (image.matches?.("img.photo") && image.complete && image.naturalWidth === 0) {
    (image.closest("figure") ?? image).remove();
  }
}

// An image's error does not bubble, so it is caught on its way down.
document.addEventListener("error", (event) => removeIfBroken(event.target), true);
document.querySelectorAll("img.photo").forEach(removeIfBroken);
