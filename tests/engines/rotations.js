// Quaternions are [x, y, z, w].
const inverse = ([x, y, z, w]) => [-x, -y, -z, w];

function times([ax, ay, az, aw], [x, y, z, w]) {
    return [aw * x + ax * w + ay * z - az * y, aw * y - ax * z + ay * w + az * x, aw * z + ax * y - ay * x + az * w,
            aw * w - ax * x - ay * y - az * z];
}

const rotate = (turn, vector) => times(times(turn, [...vector, 0]), inverse(turn)).slice(0, 3);

// Axis times angle, the short way round.
function rotationVector([x, y, z, w]) {
    const sine = Math.hypot(x, y, z);
    const factor = sine && Math.sign(w) * 2 * Math.atan2(sine, Math.abs(w)) / sine;
    return [x * factor, y * factor, z * factor];
}

module.exports = {inverse, times, rotate, rotationVector};
