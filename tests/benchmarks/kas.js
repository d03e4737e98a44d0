// KAS on the same answers: the key parsed once, and the best round, so its JIT is warm.
const KAS = require("@khanacademy/kas");

const { key, answers, rounds } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const parsedKey = KAS.parse(key).expr;

let best = Infinity;
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  for (const answer of answers) KAS.compare(KAS.parse(answer).expr, parsedKey);
  best = Math.min(best, ((performance.now() - start) * 1000) / answers.length);
}
console.log(best);
