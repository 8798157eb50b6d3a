// Stands in for what the add-on uses of Godot, and plays its example for a second.
using System;
using System.IO;

static class Player
{
    static void Main()
    {
        var node = new WildkinExample.Wildlife();
        node._Ready();
        for (var frame = 0; frame < 60; frame++) node._Process(1 / 60.0);
        node._ExitTree();
        File.WriteAllText("drawn", node.Drawn.ToString());
    }
}

namespace Godot
{
    public sealed class ExportAttribute : Attribute { }
    public struct Color { public Color(float r, float g, float b, float a = 1) { } }
    public static class ProjectSettings { public static string GlobalizePath(string path) => Path.GetFullPath(path.Replace("res://", "")); }
    public class FileAccess { public static byte[] GetFileAsBytes(string path) => File.ReadAllBytes(ProjectSettings.GlobalizePath(path)); }

    public struct Vector2
    {
        public float X, Y;
        public Vector2(float x, float y) => (X, Y) = (x, y);
    }

    public class Node2D
    {
        internal int Drawn;
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _Draw() { }
        public virtual void _ExitTree() { }
        public void QueueRedraw() => _Draw();
        public Vector2 GetLocalMousePosition() => new(20, 20);
        public void DrawCircle(Vector2 position, float radius, Color color) => Drawn++;
    }
}
