using UnityEngine;
using Wildkin.Native;

namespace WildkinExample
{
    /// <summary>
    /// Draws a world's creatures, which flee from the player. Bake the world with
    /// `wildkin bake woodland --out Assets/woodland.bytes`, and fill in the fields in the inspector.
    /// </summary>
    public class Wildlife : MonoBehaviour
    {
        public TextAsset baked;
        public Transform player;
        public Mesh body;
        public Material coat;
        World world;

        void Start() => world = World.Open(baked.bytes);

        void Update()
        {
            if (world == null) return;
            var at = player.position; // Wildkin's y is Unity's z
            world.Queue(Command.PlaceActor("player", at.x, at.z));
            var frame = world.Poll(Time.deltaTime, Area.Around(at.x, at.z, 60));
            foreach (var news in frame.Events)
                if (news.Actor == "player") Debug.Log($"{news.Id} {news.Name}");
            foreach (var it in frame.Creatures)
            {
                var facing = Quaternion.LookRotation(new Vector3(Mathf.Cos(it.Heading), 0, Mathf.Sin(it.Heading)));
                var place = Matrix4x4.TRS(new Vector3(it.X, it.Altitude, it.Y), facing, Vector3.one * it.Height);
                Graphics.DrawMesh(body, place, coat, 0);
            }
        }

        void OnDestroy() => world?.Dispose();
    }
}
