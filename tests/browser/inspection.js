// What is measured on a page. Each function gives a list of faults, in words.

window.inspection = (() => {
  const TAP = 44;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (element) => element.checkVisibility() && !element.closest(".unseen");
  const named = (element) =>
    `<${[element.localName, ...element.classList].join(".")}> ${(element.textContent.trim() || element.name || "").replace(/\s+/g, " ").slice(0, 30)}`;

  return {
    async violations(options) {
      const found = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.replace(/\s+/g, " ").slice(0, 120)}`));
    },

    smallTargets() {
      const bigEnough = (element) => {
        const { width, height } = element.getBoundingClientRect();
        return Math.min(width, height) > TAP - 0.5;
      };
      return all("a[href], button, input, select, textarea, summary")
        .filter((target) => shown(target) && ![target, ...(target.labels ?? [])].some(bigEnough))
        .map((target) => `under ${TAP} px: ${named(target)}`);
    },

    sideways() {
      const root = document.documentElement;
      const overflows = (element) => element.scrollWidth > element.clientWidth + 1;
      const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
      const faults = all("body :not(textarea)").filter((one) => shown(one) && overflows(one) && scrolls(one));
      if (overflows(root)) {
        const clipped = (one) => one && (getComputedStyle(one).overflowX !== "visible" || clipped(one.parentElement));
        const sticksOut = (one) =>
          shown(one) && one.getBoundingClientRect().right > root.clientWidth + 1 && !clipped(one.parentElement);
        const spills = (one) => shown(one) && overflows(one) && !clipped(one);
        faults.push(all("body *").find(sticksOut) ?? all("body *").findLast(spills) ?? root);
      }
      return faults.map((element) => `scrolls sideways: ${named(element)}`);
    },

    /** No page of ours underlines with <u>, or shows an entity. */
    namesNotAsTyped() {
      const escapedTwice = `${document.title} ${document.body.textContent}`.match(/.{0,20}&(lt|amp|quot|#x27);/g);
      return [...all("u").map(named), ...(escapedTwice ?? [])].map((what) => `not as typed: ${what}`);
    },

    unfold() {
      for (const details of all("details:not([name])")) details.open = true;
    },
  };
})();
