/** The page as it came. `main.ts` imports this first, before anything has changed the page. */
export const pristinePage = document.documentElement.cloneNode(true);
