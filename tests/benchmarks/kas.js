// KAS on one round of answers for each line read. The key is parsed once, and is not timed.
const KAS = require("@khanacademy/kas");

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { key, answers } = JSON.parse(line);
  const parsedKey = KAS.parse(key).expr;
  const start = performance.now();
  const verdicts = answers.map((answer) => KAS.compare(KAS.parse(answer).expr, parsedKey).equal);
  console.log(JSON.stringify([(performance.now() - start) / 1000, verdicts]));
});
