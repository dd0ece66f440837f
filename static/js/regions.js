// A region is an element with an id and `hx-swap-oob`. htmx replaces it whenever a reply holds it.
// A region that has not changed is left alone, so that no button is replaced under a finger.

/** A copy of each region as the server last drew it, by id. @type {Map<string, Element>} */
export const regions = new Map();

/** What has just appeared ignores taps for a moment, so that a double tap cannot land on it. */
export function settle(/** @type {HTMLElement} */ element) {
  element.classList.add("settling");
  clearTimeout(element.settled);
  element.settled = setTimeout(() => element.classList.remove("settling"), 400);
}

function keep(/** @type {Element} */ region) {
  const copy = region.cloneNode(true);
  copy.setAttribute("hx-swap-oob", "true");
  regions.set(copy.id, copy);
}

/** A form that is being filled in has `data-shape`, and is replaced only when that changes. */
function contentOf(/** @type {HTMLElement} */ region) {
  const differsEachTime = / hx-swap-oob="true"|"(csrfmiddlewaretoken|request_key)" value="\w*"/g;
  return region.dataset.shape ?? region.outerHTML.replace(differsEachTime, "");
}

const nameOf = (/** @type {Element} */ control) => control.id || control.textContent;

document.querySelectorAll("[hx-swap-oob]").forEach(keep);
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const region = detail.fragment.firstElementChild;
  detail.shouldSwap = contentOf(region) !== contentOf(regions.get(region.id));
  if (!detail.shouldSwap) return;
  keep(region);
  const focused = detail.target.contains(document.activeElement) ? document.activeElement : null;
  focused?.blur(); // fires "change" for what is being typed
  // This runs once htmx has finished, because base.html has it settle with no delay.
  queueMicrotask(() => {
    if (region.querySelector("button, .btn")) settle(region);
    const controls = focused ? [...region.querySelectorAll("a, button")] : [];
    controls.find((it) => nameOf(it) === nameOf(focused))?.focus({ preventScroll: true });
  });
});

// An update that our own server refuses, as in a league just closed: let the page say why.
document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  const isUpdate = ["live", "behind"].includes(requestConfig.triggeringEvent?.type);
  const refused = [403, 404].includes(xhr.status) && xhr.responseText.includes('<main id="main"');
  if (isUpdate && refused) location.reload();
});
