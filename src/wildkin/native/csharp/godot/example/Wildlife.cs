using Godot;
using Wildkin.Native;

namespace WildkinExample
{
    /// <summary>
    /// Draws a world's creatures, which flee from the mouse. In the project's folder, run
    /// `wildkin bake woodland --out woodland.baked`, and then play wildlife.tscn.
    /// </summary>
    public partial class Wildlife : Node2D
    {
        [Export] public string Baked = "res://woodland.baked";
        World world;
        Frame frame;

        public override void _Ready() => world = World.Open(Godot.FileAccess.GetFileAsBytes(Baked));

        public override void _Process(double delta)
        {
            if (world == null) return;
            var at = GetLocalMousePosition();
            world.Queue(Command.PlaceActor("player", at.X, at.Y));
            frame = world.Poll(delta);
            QueueRedraw();
        }

        public override void _Draw()
        {
            if (frame == null) return;
            foreach (var it in frame.Creatures)
                DrawCircle(new Vector2(it.X, it.Y), it.Height / 2, new Color(it.Red, it.Green, it.Blue));
        }

        public override void _ExitTree()
        {
            world?.Dispose();
            (world, frame) = (null, null);
        }
    }
}
