// From the project's root:
//   npx eslint@9 -c writers/html/eslint.config.mjs writers/html/page tests/html
const browser = [
  "window",
  "document",
  "addEventListener",
  "atob",
  "devicePixelRatio",
  "getComputedStyle",
  "matchMedia",
  "Event",
  "KeyboardEvent",
];
const checks = [
  "eqeqeq",
  "no-const-assign",
  "no-dupe-keys",
  "no-eval",
  "no-implied-eval",
  "no-redeclare",
  "no-shadow",
  "no-undef",
  "no-unreachable",
  "no-unsafe-optional-chaining",
  "no-unused-vars",
  "no-var",
  "prefer-const",
  "use-isnan",
];

export default [
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
    },
    rules: {
      ...Object.fromEntries(checks.map((name) => [name, "error"])),
      "max-len": ["error", 100],
      // Names come from the measured program, so they must never be read as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
