using System.Linq;

namespace Ragsmith.Core
{
    static class Binding
    {
        /// <summary>
        /// A bind pose for all bones, from that of the skin's, which has a space and size of its own. Each other bone
        /// keeps the offset from a neighbour that it has `now`. Parents come first.
        /// </summary>
        public static Frame[] Complete(Frame?[] skin, Frame[] now, int[] parents)
        {
            var bound = (Frame?[])skin.Clone();
            float size = SizeOver(skin, now, parents);
            for (int i = 0; i < bound.Length; i++) Fill(bound, i, parents[i], now, size);
            for (int i = bound.Length - 1; i >= 0; i--) Fill(bound, parents[i], i, now, size);
            for (int i = 0; i < bound.Length; i++) Fill(bound, i, parents[i], now, size);
            return bound.Select((frame, i) => frame ?? now[i]).ToArray();
        }

        static void Fill(Frame?[] bound, int bone, int neighbour, Frame[] now, float size)
        {
            if (bone < 0 || neighbour < 0 || bound[bone].HasValue || !bound[neighbour].HasValue) return;
            var offset = now[neighbour].Inverse * now[bone];
            bound[bone] = bound[neighbour].Value * new Frame(offset.position * size, offset.rotation);
        }

        // The median, since a pose may move some bones, such as a pelvis over its root.
        static float SizeOver(Frame?[] skin, Frame[] now, int[] parents)
        {
            var ratios = Enumerable.Range(0, skin.Length)
                .Where(i => parents[i] >= 0 && skin[i].HasValue && skin[parents[i]].HasValue)
                .Select(i => (skin[i].Value.position - skin[parents[i]].Value.position).Length
                             / (now[i].position - now[parents[i]].position).Length)
                .Where(ratio => ratio > 0 && !float.IsInfinity(ratio)).OrderBy(ratio => ratio).ToList();
            return ratios.Count > 0 ? ratios[ratios.Count / 2] : 1;
        }
    }
}
