// Runs in every measured page, before its own scripts.
const nextFrame = () => new Promise(requestAnimationFrame);

/** A message is delivered only after the frame has been laid out and painted. */
const endOfFrame = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** The most wasm memory that a reader worker has had, in bytes. Each of its messages gives its size. */
let readerMemory = 0;

Object.assign(window, {
  Worker: class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} options */
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data: [, bytes] }) => (readerMemory = Math.max(readerMemory, bytes)));
    }
  },

  /** @returns {number} */
  peakReaderMemory: () => readerMemory,

  /**
   * Milliseconds from an action to the end of the first frame in which a selector's text has changed.
   * @param {() => void} act
   * @param {string} selector
   * @returns {Promise<number>}
   */
  async timeToPaint(act, selector) {
    const read = () => [...document.querySelectorAll(selector)].slice(0, 20).map((element) => element.textContent).join();
    await nextFrame();
    await new Promise((resolve) => setTimeout(resolve));
    const [before, start] = [read(), performance.now()];
    act();
    do {
      await nextFrame();
      if (performance.now() - start > 60_000) throw new Error(`${selector} did not change`);
    } while ([before, "", "Making the link…"].includes(read()));
    await endOfFrame();
    return performance.now() - start;
  },

  /**
   * When the first frame with such an element ends, in milliseconds since the page was asked for.
   * @param {string} selector
   * @returns {Promise<number>}
   */
  async timeOfFirst(selector) {
    do await nextFrame();
    while (!document.querySelector(selector));
    await endOfFrame();
    return performance.now();
  },

  /**
   * The longest time for which the page could not answer, from now until the returned function is called.
   * @returns {() => number} milliseconds
   */
  watchFreezes() {
    let [last, longest] = [performance.now(), 0];
    const timer = setInterval(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }, 10);
    return () => {
      clearInterval(timer);
      return longest;
    };
  },

  /**
   * A paste, ready to be dispatched.
   * @param {string} text
   * @returns {() => void}
   */
  preparePaste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return () => document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  },
});
